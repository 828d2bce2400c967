"""The study form's layout: most fields are in collapsible sections, grouped by subject."""

from collections.abc import Callable
from typing import Any

from annotations.protocols import PROTOCOLS
from annotations.protocols.base import Protocol
from annotations.studies.forms.rows import ROW_LISTS
from annotations.studies.forms.study import PROTOCOL_FIELDS, StudyForm

# A name is a field, or a list of rows.
SECTIONS = {
    "Items and sampling": "unit candidates_per_system sampling__changed_by_all "
    "sampling__outputs_differ sampling__per_band sampling__band sampling__targets",
    "Questions and wording": f"{' '.join(PROTOCOL_FIELDS)} interface_language "
    "instructions reword questions wording",
    "Design, groups and cost": "annotators hourly_rate seconds_per_task lease_minutes groups",
    "Consent, background and practice": "consent background preset_comprehension comprehension "
    "preset_practice practice",
    "Display": "display__text_size display__spacing display__contrast display__read_aloud",
    "Attention checks and exclusion": "checks__generated checks__written exclusion__failed_checks "
    "exclusion__min_seconds exclusion__flagged_share exclusion__repeated_share "
    "exclusion__same_answer_streak",
    "Analysis": "primary_outcome primary_question bands__ambiguity bands__frequency seed",
}
# The page hides each of these fields unless the chosen protocol passes its test.
APPLICABILITY: dict[str, Callable[[type[Protocol[Any]]], object]] = {
    "unit": lambda protocol: protocol.accepts_sentences and not protocol.measures_reading,
    "candidates_per_system": lambda protocol: protocol.pools_candidates,
    "sampling__changed_by_all": lambda protocol: protocol.requires_systems,
    "sampling__outputs_differ": lambda protocol: protocol.requires_systems,
    # A rating protocol builds its checks from its settings, so the class lists none.
    "checks__generated": lambda protocol: protocol.check_builders or protocol.rates_outputs,
    "primary_outcome": lambda protocol: len(protocol.primary_outcomes) > 1,
    "primary_question": lambda protocol: protocol.rates_outputs,
}
PROTOCOLS_BY_FIELD = PROTOCOL_FIELDS | {
    field: [name for name, protocol in PROTOCOLS.items() if applies(protocol)]
    for field, applies in APPLICABILITY.items()
}


def build_sections(form: StudyForm) -> list[dict[str, Any]]:
    """Return the collapsible sections of `form`. A section with an error is expanded."""
    sections = []
    for title, names in SECTIONS.items():
        parts = [_build_part(form, name) for name in names.split()]
        sections.append({"title": title, "parts": parts, "open": any(p["errors"] for p in parts)})
    return sections


def _build_part(form: StudyForm, name: str) -> dict[str, Any]:
    if name in form.rows:
        rows = form.rows[name]
        return {"rows": rows, "noun": ROW_LISTS[name].noun, "errors": any(r.errors for r in rows)}
    return {
        "field": form[name],
        "protocols": PROTOCOLS_BY_FIELD.get(name),
        "errors": form[name].errors,
    }
