"""Tables 1 and 2, the overlap and the complexity accuracy of the CASSA paper."""

from dataclasses import replace

import numpy as np
import pandas as pd

from annotations.protocols.common.outcomes import Outcome
from annotations.protocols.complexity import COMPLEX
from annotations.protocols.pairs import AMONG_SYNONYMS, MEANING, SIMPLER
from annotations.reports import cells
from annotations.reports.data.analysis import Analysis
from annotations.reports.data.bands import Banding
from annotations.reports.drilldown.filters import ItemFilter
from annotations.reports.report import Block, Table
from annotations.reports.sections.comparisons import get_output_ids
from annotations.reports.sections.replication.shares import (
    FLIPPED,
    FLIPPED_NOTE,
    MERGING_TIES,
    format_shares,
)
from annotations.statistics.means import estimate_share

# The paper lists its baseline first and CASSA last.
SORT_ORDER = {"frequency": 0, "cassa": 2}


def build_blocks(analysis: Analysis, bandings: dict[str, Banding]) -> list[Block]:
    """Return the paper's tables that `analysis` and `bandings` have data for."""
    systems = sorted(analysis.info.systems, key=lambda system: SORT_ORDER.get(system.system, 1))
    labels = [system.label for system in systems]
    if COMPLEX in analysis.outcomes:
        return [_tabulate_complexity(analysis, labels)]
    if MEANING not in analysis.outcomes:
        return []
    blocks: list[Block] = [_tabulate_averages(analysis, labels)]
    if "frequency" in bandings:
        blocks.append(_tabulate_frequency(analysis, labels, bandings["frequency"]))
    if len(labels) > 1:
        blocks.append(_tabulate_overlap(analysis, labels))
    return blocks


def _add_flipped(analysis: Analysis, outcomes: dict[str, Outcome]) -> dict[str, Outcome]:
    return outcomes | ({f"Simp., {MERGING_TIES} (%)": FLIPPED} if analysis.info.two_option else {})


def _tabulate_averages(analysis: Analysis, labels: list[str]) -> Table:
    outcomes = {"Mean. (%)": MEANING, "Simp. (%)": SIMPLER, "SimpSyn. (%)": AMONG_SYNONYMS[1]}
    outcomes = _add_flipped(analysis, outcomes)
    columns = [format_shares(analysis, outcome) for outcome in outcomes.values()]
    return Table(
        key="cassa-table-1",
        title="CASSA table 1: meaning, simplicity, and simplicity among synonyms",
        columns=["Type", *outcomes],
        rows=[[cells.text(label), *(column[label] for column in columns)] for label in labels],
        note="Percent of judgements. SimpSyn. keeps the items whose meaning most annotators found "
        "preserved." + FLIPPED_NOTE * analysis.info.two_option,
    )


def _tabulate_frequency(analysis: Analysis, labels: list[str], banding: Banding) -> Table:
    outcomes, rows = _add_flipped(analysis, {"Meaning (%)": MEANING, "Simp. (%)": SIMPLER}), []
    for band in filter(banding.bands.__contains__, ("high", "low")):
        columns = [format_shares(analysis, outcome, banding, band) for outcome in outcomes.values()]
        rows += [
            [cells.text(label), cells.text(f"[{band.upper()}]"), *(c[label] for c in columns)]
            for label in labels
        ]
    return Table(
        key="cassa-table-2",
        title="CASSA table 2: results by frequency band",
        columns=["Type", "Freq.", *outcomes],
        stubs=2,
        rows=rows,
        note=f"Percent of judgements. {banding.note}" + FLIPPED_NOTE * analysis.info.two_option,
    )


def _tabulate_overlap(analysis: Analysis, labels: list[str]) -> Table:
    ids = get_output_ids(analysis)
    sentences = analysis.data.targets.sort_values("target")["sentence"].to_numpy()
    cassa_labels = [system.label for system in analysis.info.systems if system.system == "cassa"]
    rows = []
    for label, other in ((a, b) for a in cassa_labels for b in labels if a != b):
        both = (ids[label] != 0) & (ids[other] != 0)
        scores = {"sentence": sentences, "annotator": np.nan, "score": ids[label] == ids[other]}
        share = estimate_share(pd.DataFrame(scores)[both])
        if share.value is None:
            share = replace(share, reason="they changed different targets")
        items = ItemFilter(system=label, other=other, view="both_changed")
        rows.append([cells.text(label), cells.text(other), cells.estimate(share, "share", items)])
    return Table(
        key="cassa-overlap",
        title="CASSA’s overlap with the other systems",
        columns=["System", "Other system", "Same substitute (%)"],
        stubs=2,
        rows=rows,
        note="Over the n targets that both systems changed.",
    )


def _tabulate_complexity(analysis: Analysis, labels: list[str]) -> Table:
    shares = format_shares(analysis, COMPLEX)
    return Table(
        key="cassa-complexity",
        title="CASSA’s accuracy in predicting complex words",
        columns=["Type", "Accuracy (%)"],
        rows=[[cells.text(label), shares[label]] for label in labels],
        note="Percent of ratings that call a word that the system chose to replace complex.",
    )
