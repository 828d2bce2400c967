"""The leaderboard's result as the page's tables."""

from dataclasses import dataclass
from typing import Any

ALPHA = 0.05
STAGE_SCORES = {"potential": "potential", "precision": "precision", "recall": "recall", "f1": "F1"}
RANKING_METRICS = {
    f"ranker.{name}@{i}": f"{name}@{i}" for name in ("TRank", "recall") for i in (1, 2, 3)
}
MAIN_METRICS = {name: name for name in ("ACC@1", "ACC@1@Top1", "MAP@3", "Potential@3")} | {
    "pipeline.changed": "Changed",
    "unjudged.candidates": "Candidates nobody judged",
    "unjudged.first": "First candidates nobody judged",
}
DETAIL_TABLES = {
    "TSAR metrics": {f"ACC@{k}@Top1": f"ACC@{k}@Top1" for k in (2, 3)}
    | {
        f"{name}@{k}": f"{name}@{k}"
        for name in ("MAP", "Potential", "Precision", "Recall")
        for k in (3, 5, 10)
    },
    "After generation and after selection": {
        f"{stage}.{key}": f"{title} {name}"
        for stage, title in (("generator", "Generation"), ("selector", "Selection"))
        for key, name in STAGE_SCORES.items()
    },
    "First candidate and ranking": {
        "pipeline.accuracy": "Accuracy",
        "pipeline.precision": "Precision",
        **RANKING_METRICS,
    },
}


@dataclass(frozen=True)
class ScoreTable:
    title: str
    headings: list[str]
    rows: list[tuple[dict[str, Any], list[dict[str, Any] | None]]]


def build_leaderboard_context(result: dict[str, Any]) -> dict[str, Any]:
    """Return the template context for `result`, which `compute_leaderboard` returned."""
    systems = [row for row in result["runs"] if not row["rank_only"]]
    rankers = [row for row in result["runs"] if row["rank_only"]]
    main = [
        _build_table("Systems", MAIN_METRICS, systems),
        _build_table("Rank-only runs", RANKING_METRICS, rankers),
    ]
    details = [_build_table(title, metrics, systems) for title, metrics in DETAIL_TABLES.items()]
    sentences = result.get("sentences", {"titles": [], "runs": [], "pairs": []})
    titles = dict(sentences["titles"])
    tests: dict[str, list] = {}
    for pair in result["pairs"] + sentences["pairs"]:
        differs = pair["holm_p"] is not None and pair["holm_p"] < ALPHA
        title = titles.get(pair["metric"]) or pair["metric"].rpartition(".")[2]
        tests.setdefault(title, []).append(pair | {"differs": differs})
    return {
        "sentence_table": _build_table("Whole sentences", titles, sentences["runs"]),
        "main": [table for table in main if table.rows],
        "details": [table for table in details if table.rows],
        "tests": list(tests.items()),
    }


def _build_table(title: str, metrics: dict[str, str], runs: list[dict[str, Any]]) -> ScoreTable:
    present = [name for name in metrics if any(name in run["scores"] for run in runs)]
    rows = [(run, [run["scores"].get(name) for name in present]) for run in runs]
    return ScoreTable(title, [metrics[name] for name in present], rows)
