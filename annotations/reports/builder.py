"""Builds a study's report from its data."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import pandas as pd

from annotations.reports.data.analysis import Analysis
from annotations.reports.data.bands import Edges, band_outputs
from annotations.reports.data.study_data import StudyData
from annotations.reports.drilldown.index import list_judgements
from annotations.reports.drilldown.output_rows import build_index
from annotations.reports.report import Report, Section
from annotations.reports.sections.agreement import build_agreement
from annotations.reports.sections.annotator_pairs import list_annotator_pairs
from annotations.reports.sections.automatic import build_automatic
from annotations.reports.sections.bands import build_bands
from annotations.reports.sections.comparisons import build_comparisons
from annotations.reports.sections.errors import build_errors
from annotations.reports.sections.groups import build_groups
from annotations.reports.sections.methods import build_methods
from annotations.reports.sections.notices import list_marks, list_notices
from annotations.reports.sections.reading import build_reading
from annotations.reports.sections.replication import build_replication
from annotations.reports.sections.results import build_results
from annotations.reports.sections.results_json import summarise_results
from annotations.reports.sections.robustness import build_robustness
from annotations.reports.sections.summary import build_summary
from simplifier.lang.tags import get_language_name

Progress = Callable[[int, int], None]


@dataclass(frozen=True)
class ReportArtifacts:
    """The report, the two drill-down tables, and the kappas of all pairs of annotators."""

    report: Report
    index: pd.DataFrame
    judges: pd.DataFrame
    pairs: pd.DataFrame


def build_artifacts(
    data: StudyData, edges: Edges, progress: Progress | None = None
) -> ReportArtifacts:
    """Compute the report of `data` with the band `edges`, calling `progress` after each section."""
    analysis = Analysis(data)
    bandings = band_outputs(analysis, edges)
    index = build_index(analysis, bandings)
    steps: list[Callable[[Analysis], Section | None]] = [build_summary]
    if len(analysis.answers):
        steps += [
            build_reading,
            build_results,
            build_comparisons,
            partial(build_agreement, bandings=bandings),
            build_groups,
            partial(build_bands, bandings=bandings),
            partial(build_errors, index=index),
            build_automatic,
            build_robustness,
            partial(build_replication, bandings=bandings),
        ]
    sections = []
    for done, step in enumerate(steps, 1):
        sections.append(step(analysis))
        if progress:
            progress(done, len(steps))
    report = Report(
        title=data.info.name,
        subtitle=_format_subtitle(analysis),
        marks=list_marks(analysis),
        notices=list_notices(analysis),
        sections=[*filter(None, sections), build_methods(analysis)],
        results=summarise_results(analysis),
    )
    pairs = list_annotator_pairs(analysis.categorical_ratings)
    return ReportArtifacts(report, index, list_judgements(analysis), pairs)


def _format_subtitle(analysis: Analysis) -> str:
    info, answers = analysis.info, analysis.answers
    return (
        f"{info.protocol.capitalize()} study in {get_language_name(info.language)}. Judgements: "
        f"{len(answers):,}. Items: {len(analysis.data.items):,}. Annotators: "
        f"{answers['annotator'].nunique():,}."
    )
