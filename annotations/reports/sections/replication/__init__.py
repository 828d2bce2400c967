"""The tables of the LexSiS, CASSA and FrenLyS papers, in their layouts, from a study's data."""

from annotations.reports.data.analysis import Analysis
from annotations.reports.data.bands import Banding
from annotations.reports.report import Section
from annotations.reports.sections.replication import cassa, frenlys, lexsis

PAPERS = {"lexsis": lexsis, "cassa": cassa, "frenlys": frenlys}
CAUTION = (
    "These follow the papers, so that you can set your figures beside theirs. No verdict rests "
    "on them."
)


def build_replication(analysis: Analysis, bandings: list[Banding]) -> Section | None:
    """Return the papers' tables, or None unless `analysis` has a paper's system and protocol."""
    present = {system.system for system in analysis.info.systems}
    by_key = {banding.key: banding for banding in bandings}
    blocks = [
        # Each paper's first table is its main one.
        block.model_copy(update={"folded": index > 0})
        for name, module in PAPERS.items()
        if name in present
        for index, block in enumerate(module.build_blocks(analysis, by_key))
    ]
    if not blocks:
        return None
    return Section(
        key="replication", title="The papers’ tables", paragraphs=[CAUTION], blocks=blocks
    )
