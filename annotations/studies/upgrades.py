"""Converts settings stored by earlier releases. Migrations call this, so it takes plain dicts."""

from typing import Any


def pin_panel_design(settings: dict[str, Any]) -> dict[str, Any]:
    """Return the settings of a study launched by 0.1.0, with its actual design made explicit.

    0.1.0 ignored `latin_square` in each group without `items_per_annotator`, and gave all of its
    seats every item. Those groups get `latin_square: false`.
    """
    groups = settings.get("groups", [])
    if settings.get("items_per_annotator"):
        return settings
    if not any(group.get("items_per_annotator") for group in groups):
        return settings | {"latin_square": False}
    pinned_groups = [
        group if group.get("items_per_annotator") else group | {"latin_square": False}
        for group in groups
    ]
    return settings | {"groups": pinned_groups}


def pin_exclusion_rules(settings: Any) -> Any:
    """Return a launched study's settings, or a group's rules, with later rules turned off.

    Both are stored with every field, so a missing rule did not exist at launch. A value of any
    other shape is returned unchanged, for validation to reject.
    """
    if not isinstance(settings, dict):
        return settings
    pinned = dict(settings)
    if isinstance(rules := settings.get("exclusion"), dict):
        pinned["exclusion"] = {"flagged_share": None, "repeated_share": None} | rules
    if isinstance(groups := settings.get("groups"), list):
        pinned["groups"] = [pin_exclusion_rules(group) for group in groups]
    return pinned


def upgrade_default_checks(settings: dict[str, Any]) -> dict[str, Any]:
    """Return a draft's settings with 0.1.0's default checks and rules replaced by 0.2.0's."""
    upgraded = dict(settings)
    if settings.get("checks") == {"generated": 2, "written": []}:
        upgraded["checks"] = {"generated": 6, "written": []}
    rules = {"failed_checks": 2, "min_seconds": None, "same_answer_streak": None}
    if settings.get("exclusion") == rules:
        upgraded["exclusion"] = rules | {"min_seconds": 1}
    return upgraded
