"""The caveats that every format of a report carries."""

from annotations.reports.data.analysis import Analysis
from annotations.reports.sections.summary import join_words


def is_partial(analysis: Analysis) -> bool:
    """Return whether `analysis` has fewer judgements than planned."""
    return len(analysis.answers) < analysis.info.planned


def list_marks(analysis: Analysis) -> list[str]:
    """Return the short warnings for every table and figure of `analysis`."""
    partial = f"Partial: {len(analysis.answers):,} of {analysis.info.planned:,} judgements"
    return ["Simulated judgements"] * analysis.info.simulated + [partial] * is_partial(analysis)


def list_notices(analysis: Analysis) -> list[str]:
    """Return the caveats of `analysis`, starting with one per mark."""
    info, sampled = analysis.info, len(analysis.data.targets)
    kept = sampled / max(info.eligible, 1)
    notices = {
        "These judgements are simulated. They try out the design and say nothing about what "
        "people would answer.": info.simulated,
        f"This report is partial: {len(analysis.answers):,} of {info.planned:,} planned judgements "
        "are in. An output that nobody has judged yet is taken to do as well as its system’s "
        "judged ones.": is_partial(analysis),
        f"Targets were sampled ({info.sampling}), which kept {sampled:,} of {info.eligible:,} "
        f"({kept:.0%}). Results speak only of such targets.": info.sampling,
        f"Annotators excluded: {info.excluded}. Their judgements appear only under "
        "Robustness.": info.excluded,
        f"Tasks on which the annotator flagged the item as broken instead of answering: "
        f"{info.flagged:,}.": info.flagged,
        "Simplicity was asked with two options. With the original first, “no” does not tell "
        "simpler from equally simple, so every share of “simpler”, success included, rests on the "
        "judgements with the output first.": info.two_option,
    }
    applicable = [notice for notice, applies in notices.items() if applies]
    return applicable + _describe_stand_ins(analysis) + _describe_edits(analysis)


def _describe_stand_ins(analysis: Analysis) -> list[str]:
    users: dict[str, list[str]] = {}
    for system in analysis.info.systems:
        for stand_in in system.stand_ins:
            users.setdefault(stand_in, []).append(system.label)
    text = "; ".join(f"{stand_in} (in {join_words(labels)})" for stand_in, labels in users.items())
    return [f"Stand-in resources were used: {text}."] if users else []


def _describe_edits(analysis: Analysis) -> list[str]:
    edits = analysis.data.outputs.groupby("system")["edited"].sum()
    parts = [f"{count:,} of {label}" for label, count in edits.items() if count]
    return [f"Outputs edited manually before the study: {join_words(parts)}."] if parts else []
