"""The methods paragraph, the Human Evaluation Datasheet facts, and the systems' resources."""

from annotations.reports import cells
from annotations.reports.data.analysis import Analysis
from annotations.reports.report import Block, Section, Table
from annotations.reports.sections.summary import join_words
from annotations.studies.settings import Allocation
from simplifier.lang.tags import get_language_name

ALLOCATIONS = {
    Allocation.LATIN_SQUARE: "items were allocated in a Latin square, so no annotator had two "
    "items of one sentence",
    Allocation.PANEL: "a small panel judged everything, so each annotator had all the items of a "
    "sentence",
    Allocation.SPACED_REPEATS: "annotators could have several items of one sentence, spaced apart",
}
RECRUITMENT = {"personal": "personal links", "open": "an open link", "prolific": "Prolific"}


def build_methods(analysis: Analysis) -> Section:
    """Return the methods section of `analysis`."""
    blocks: list[Block] = [_tabulate_datasheet(analysis)]
    if analysis.info.systems:
        blocks.append(_tabulate_systems(analysis))
    if any(system.resources for system in analysis.info.systems):
        blocks.append(_tabulate_resources(analysis))
    describers = (_describe_design, _describe_allocation, _describe_panel, _describe_tests)
    paragraph = " ".join(filter(None, (describe(analysis) for describe in describers)))
    return Section(key="methods", title="Methods", paragraphs=[paragraph], blocks=blocks)


def _format_count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def _describe_design(analysis: Analysis) -> str:
    data, info = analysis.data, analysis.info
    sentences = _format_count(
        data.targets["sentence"].nunique(), f"{get_language_name(info.language)} sentence"
    )
    no_targets = info.settings.get("unit") == "sentence"
    material = (
        sentences if no_targets else f"{_format_count(len(data.targets), 'target')} in {sentences}"
    )
    if not data.labels:
        answers = "complexity ratings" if analysis.protocol.complexity_question else "suggestions"
        return f"We collected {answers} for {material}."
    return (
        f"We evaluated {_format_count(len(data.labels), 'system')} ({join_words(data.labels)}) on "
        f"{material}. {analysis.protocol.item_description}, which gave "
        f"{_format_count(len(data.items), 'item')}."
    )


def _describe_allocation(analysis: Analysis) -> str:
    clauses = {name: ALLOCATIONS[value] for name, value in analysis.info.allocations.items()}
    if len(set(clauses.values())) == 1:
        clause = next(iter(clauses.values()))
        return f"{clause[0].upper()}{clause[1:]}."
    return " ".join(f"In group {name}, {clause}." for name, clause in clauses.items())


def _describe_item_limit(analysis: Analysis) -> str:
    info = analysis.info
    group_limits = {g["name"]: g["items_per_annotator"] for g in info.settings.get("groups", [])}
    labels = {}
    for name, allocation in info.allocations.items():
        limit = group_limits.get(name) or info.settings.get("items_per_annotator")
        unlimited = "all" if allocation == Allocation.PANEL else "not limited"
        labels[name] = f"at most {limit}" if limit else unlimited
    if len(set(labels.values())) == 1:
        return next(iter(labels.values()))
    return "; ".join(f"{name}: {label}" for name, label in labels.items()) or "unknown"


def _describe_panel(analysis: Analysis) -> str:
    info, answers = analysis.info, analysis.answers
    subject = _format_count(
        answers["annotator"].nunique(), "simulated " * info.simulated + "annotator"
    )
    excluded = {0: "Nobody was", 1: "One further annotator was"}.get(
        info.excluded, f"A further {info.excluded:,} annotators were"
    )
    if not info.simulated:
        subject += f", recruited through {_describe_recruitment(analysis)},"
    task = analysis.protocol.task_description
    if analysis.protocol.rates_side_by_side:
        task += " and the other outputs, whose positions were counterbalanced"
    return (
        f"In all, {subject} {task}, blind to the system and in "
        f"random order (seed {info.seed}). This gave {_format_count(len(answers), 'judgement')}, "
        f"{_format_judgements_per_item(analysis)} per item. {excluded} excluded."
    )


def _describe_recruitment(analysis: Analysis) -> str:
    return RECRUITMENT[analysis.info.settings.get("recruitment", "personal")]


def _format_judgements_per_item(analysis: Analysis) -> str:
    counts = analysis.answers["item"].value_counts()
    counts = counts.reindex(analysis.data.items["item"], fill_value=0)
    return str(counts.max()) if counts.nunique() == 1 else f"{counts.min()} to {counts.max()}"


def _describe_tests(analysis: Analysis) -> str:
    outcome = analysis.primary
    coefficients = analysis.protocol.agreement_description
    agreement = f"Agreement was measured over unique items with {coefficients}."
    if not analysis.labels:
        return agreement
    clusters = "both sentences and annotators" if analysis.info.crowd else "sentences"
    interval = (
        "Wilson’s, with the effective sample size" if outcome.format == "share" else "Student’s"
    )
    z_scores = (
        "Ratings were also standardised within each annotator (z-scores, with the population "
        "standard deviation), omitting any annotator with one rating or no variance. "
    ) * bool(analysis.rating_summaries)
    return (
        f"The primary outcome was {outcome.title.lower()} ({outcome.definition}). Variances came "
        f"from a jackknife over {clusters}; 95% intervals are {interval}; and pairs of systems "
        f"were compared by t tests on that variance, with Holm’s correction. {z_scores}{agreement}"
    )


def _tabulate_datasheet(analysis: Analysis) -> Table:
    facts = _list_sample_facts(analysis) | _list_panel_facts(analysis) | _list_questions(analysis)
    return Table(
        key="datasheet",
        title="Design facts for a Human Evaluation Datasheet",
        columns=["Fact", "Value"],
        rows=[[cells.text(name), cells.text(value)] for name, value in facts.items()],
        note="The datasheet is that of Shimorina and Belz (2022). Add what only you know: the "
        "annotators’ expertise, what they were paid, and ethical approval.",
        folded=True,
    )


def _list_sample_facts(analysis: Analysis) -> dict[str, object]:
    data, info = analysis.data, analysis.info
    return {
        "Language": get_language_name(info.language),
        "Language of the instructions": get_language_name(info.interface_language or info.language),
        "Dataset": info.dataset,
        "Protocol": f"{info.protocol}: annotators {analysis.protocol.task_description}",
        "Unit judged": info.settings.get("unit") or "word",
        "Sampled targets": f"{len(data.targets):,} of {info.eligible:,}",
        "Sampling filters": info.sampling or "none",
        "Unique items": f"{len(data.items):,}",
        "Judgements": f"{len(analysis.answers):,} of {info.planned:,} planned",
        "Judgements per item": _format_judgements_per_item(analysis),
        "Primary outcome": analysis.primary.title if data.labels else "none",
        "Seed": info.seed,
    }


def _list_panel_facts(analysis: Analysis) -> dict[str, object]:
    info, answers, settings = analysis.info, analysis.answers, analysis.info.settings
    min_checks, max_checks = info.checks_per_seat
    checks = f"{min_checks} to {max_checks}" if min_checks < max_checks else max_checks
    return {
        "Annotators": f"{answers['annotator'].nunique():,}" + ", simulated" * info.simulated,
        "Groups": ", ".join(info.groups) if len(info.groups) > 1 else "none",
        "Recruitment": _describe_recruitment(analysis),
        "Seats": f"{info.seats:,}",
        "Items per annotator": _describe_item_limit(analysis),
        "Median time per task": f"{answers['seconds'].median():.1f} s"
        if len(answers)
        else "unknown",
        "Practice tasks": "yes" if settings.get("practice") else "no",
        "Comprehension check": "yes" if settings.get("comprehension") else "no",
        "Attention checks per seat": checks,
        "Exclusion rules": info.exclusion or "none",
        "Annotators excluded": info.excluded,
        "Interface": "LexEval, in a browser, one task a page; annotators could go back and pause",
    }


def _list_questions(analysis: Analysis) -> dict[str, object]:
    return {
        f"Question on {question.key}": f"{question.text} {' / '.join(question.labels)}".strip()
        for question in analysis.info.questions
    }


def _tabulate_systems(analysis: Analysis) -> Table:
    edits = analysis.data.outputs.groupby("system")["edited"].sum()
    rows = [
        [
            cells.text(system.label),
            cells.text(system.system),
            cells.text(", ".join(f"{key}={value}" for key, value in system.options.items())),
            cells.count(int(edits[system.label])),
            cells.text(" ".join([*(f"Stand-in: {s}." for s in system.stand_ins), *system.notes])),
        ]
        for system in analysis.info.systems
    ]
    columns = ["Label", "System", "Options", "Manual edits", "Notes"]
    return Table(key="systems", title="Systems", columns=columns, rows=rows, folded=True)


def _tabulate_resources(analysis: Analysis) -> Table:
    users: dict[tuple[str, ...], list[str]] = {}
    for system in analysis.info.systems:
        for resource in system.resources:
            key = (resource["name"], resource["version"], resource["checksum"][:12])
            users.setdefault(key, []).append(system.label)
    return Table(
        key="resources",
        title="Language resources",
        columns=["Resource", "Version", "Checksum", "Used by"],
        rows=[list(map(cells.text, [*key, ", ".join(labels)])) for key, labels in users.items()],
        note="Checksums are cut short here; the bundle has them whole.",
        folded=True,
    )
