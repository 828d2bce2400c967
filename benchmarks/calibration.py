"""Type I error rates and interval coverage of the report's statistics on simulated studies.

Each study has sentence, output and annotator effects and shared outputs. Three systems are
equal and a fourth is better. A panel is sampled once, and the true values are conditional on it; a
crowd is resampled each time, has system preferences, and the true values are the population's.
Reading studies are Latin squares, in which a person reads one version of each text.

    python benchmarks/calibration.py [--replications 5000] [--all] [--outcome NAME]...
"""

import argparse
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial
from itertools import combinations, product

import numpy as np
import pandas as pd
from calibration_outcomes import (
    RATING_OUTCOMES,
    READING_OUTCOMES,
    simulate_ratings,
    simulate_reading,
)
from measure import Ratio, report

from annotations.statistics.comparisons import apply_holm_correction, summarise_systems
from annotations.statistics.counts import Scale
from annotations.statistics.estimate import SIGNIFICANCE, Estimate
from annotations.statistics.groups import (
    compare_group_agreement,
    compare_group_coefficients,
    compare_groups,
)
from annotations.statistics.means import estimate_by
from annotations.statistics.plackett_luce import estimate_strengths
from annotations.statistics.rankings import SEMEVAL_KAPPA
from annotations.statistics.simulation import (
    Design,
    SimulationParameters,
    build_scores,
    rank_latent_scores,
    sample_allocation,
    sample_biases,
    sample_latent_scores,
)
from annotations.statistics.words import WORD_AGREEMENT

SEED = 1
MAX_ERROR_RATE, MIN_COVERAGE = 0.06, 0.93
PARAMETERS = SimulationParameters(
    (0.2, 0.2, 0.2, 0.7), sentence=0.25, output=0.3, annotator=0.12, taste=0.03, shared=0.35
)
EQUAL_PAIRS = [("0", "1"), ("0", "2"), ("1", "2")]
OUTCOMES = ("success", "three-point", "conditional", "ranking")
HALF_FINISHED = "half-finished success"
FEW_SEATS = "success with most seats empty"
SUCCESSES = ("success", HALF_FINISHED, FEW_SEATS)
PER_TARGET = (*SUCCESSES, *RATING_OUTCOMES, *READING_OUTCOMES)
DESIGNS = {
    "panel of 5": Design(55, 4, 5, 5),
    "crowd of 30": Design(60, 4, 3, 30, crowd=True),
}
MORE_DESIGNS = {
    "panel of 12, 3 per item": Design(40, 4, 3, 12, targets_per_sentence=1.5),
    "panel of 3, 20 sentences": Design(20, 4, 3, 3),
    "crowd of 5": Design(55, 4, 5, 5, crowd=True),
    "crowd of 12, 200 sentences": Design(200, 4, 3, 12, targets_per_sentence=1.5, crowd=True),
}
READING_DESIGNS = {
    "panel of 12, 16 texts": Design(16, 4, 3, 12),
    "crowd of 40, 12 texts": Design(12, 4, 10, 40, crowd=True),
}
GROUP_DESIGNS = {
    "4 and 4": Design(60, 4, 8, 8, crowd=True),
    "4 and 20": Design(60, 4, 24, 24, crowd=True),
}
GROUP_SCALES = {
    "groups": ("three-point", Scale((0, 1, 2))),
    "groups that rate": ("slider", Scale(tuple(range(101)), ordered=True, is_averaged=True)),
}

Panel = list[np.ndarray] | None
# ((event kind, system or pair), whether it occurred).
Event = tuple[tuple[str, object], bool]


def simulate_scores(
    outcome: str, design: Design, panel: Panel, rng: np.random.Generator
) -> pd.DataFrame:
    if outcome in RATING_OUTCOMES:
        return simulate_ratings(outcome, design, PARAMETERS, panel and panel[0], rng)
    if outcome in READING_OUTCOMES:
        return simulate_reading(outcome, design, PARAMETERS, panel and panel[0], rng)
    params = replace(PARAMETERS, coverage=0.8 if outcome in SUCCESSES else 1)
    allocation = sample_allocation(replace(design, ranking=outcome == "ranking"), params, rng)
    biases = panel or [sample_biases(design, params, rng) for _ in range(2)]
    meaning, other = (sample_latent_scores(allocation, params, bias, rng) for bias in biases)
    simplicity = 0.6 * meaning + 0.8 * other
    if outcome in SUCCESSES:
        return build_scores(allocation, (meaning > 0) & (simplicity > 0))
    match outcome:
        case "three-point":
            return build_scores(allocation, np.digitize(simplicity, [-0.4, 0.5]))
        case "conditional":
            return build_scores(
                allocation, np.where(meaning > 0, simplicity > 0.3, np.nan)
            ).dropna()
        case _:
            return build_scores(allocation, rank_latent_scores(np.round(2 * simplicity)))


def simulate_population(
    outcome: str, design: Design, panel: Panel, rng: np.random.Generator, sentences: int
) -> pd.DataFrame:
    """Simulate a study large enough for its sample means to serve as true values."""
    annotators = design.annotators if panel else sentences
    if outcome in RATING_OUTCOMES and not panel:
        # The expected z-score depends on the number of ratings per annotator.
        annotators = sentences * design.annotators // design.sentences
    return simulate_scores(
        outcome, replace(design, sentences=sentences, annotators=annotators), panel, rng
    )


def is_covered(estimate: Estimate, truth: float) -> bool:
    low, high = estimate.low, estimate.high
    return low is not None and high is not None and low <= truth <= high


def check_study(
    outcome: str, scores: pd.DataFrame, truth: dict[int, float], crowd: bool
) -> Iterator[Event]:
    standings = summarise_systems(scores, crowd=crowd, per_target=outcome in PER_TARGET)
    estimates = standings.systems
    if outcome == "accuracy":  # The report treats it as a share, though its scores are fractions.
        estimates = estimate_by(scores, share=True, crowd=crowd, per_target=True)
    for system, estimate in estimates.items():
        yield ("coverage", system), is_covered(estimate, truth[system])
    p_values = []
    for pair, (a, b) in zip(standings.pairs, combinations(standings.systems, 2), strict=True):
        yield ("coverage of differences", (a, b)), is_covered(pair.diff, truth[a] - truth[b])
        if (pair.a, pair.b) in EQUAL_PAIRS:
            p_values.append(pair.twoway_p if crowd else pair.sentence_p)
            yield ("error", (a, b)), p_values[-1] < SIGNIFICANCE
    yield ("error after Holm", None), min(apply_holm_correction(p_values)) < SIGNIFICANCE


def sample_panel(design: Design, rng: np.random.Generator) -> Panel:
    """Sample biases without system preferences, which would make equal systems differ."""
    biases = [sample_biases(design, replace(PARAMETERS, taste=0), rng) for _ in range(2)]
    return None if design.crowd else biases


def check_systems(outcome: str, design: Design, replications: int) -> Iterator[Event]:
    rng = np.random.default_rng(SEED)
    panel = sample_panel(design, rng)
    population = simulate_population(outcome, design, panel, rng, 40 * replications)
    if outcome in PER_TARGET:
        population = population.groupby(["system", "target"], as_index=False)["score"].mean()
    truth = population.groupby("system")["score"].mean().to_dict()
    for _ in range(replications):
        scores = simulate_scores(outcome, design, panel, rng)
        if outcome in (HALF_FINISHED, FEW_SEATS):
            draws = rng.random(len(scores))
            if outcome == FEW_SEATS:
                draws = 1 - (scores["annotator"] + 0.5) / design.annotators
            pending = scores["annotator"].notna() & (draws < 0.6)
            scores.loc[pending, ["annotator", "score"]] = np.nan
        yield from check_study(outcome, scores, truth, design.crowd)


def check_strengths(outcome: str, design: Design, replications: int) -> Iterator[Event]:
    """Check coverage. The model is misspecified, so the true values are a fit to a large study."""

    def fit_strengths(scores: pd.DataFrame) -> dict[int, Estimate]:
        rankings = scores.assign(item=scores["target"], rank=scores["score"])
        return estimate_strengths(rankings, crowd=design.crowd)

    rng = np.random.default_rng(SEED)
    panel = sample_panel(design, rng)
    truth = fit_strengths(simulate_population("ranking", design, panel, rng, 20 * replications))
    for _ in range(replications):
        for system, strength in fit_strengths(
            simulate_scores("ranking", design, panel, rng)
        ).items():
            yield ("coverage", system), is_covered(strength, truth[system].value)


def check_groups(outcome: str, design: Design, replications: int) -> Iterator[Event]:
    """Check the error rate between a group of four and the rest, in a fully crossed null design."""
    rng = np.random.default_rng(SEED)
    simulated, scale = GROUP_SCALES[outcome]
    for _ in range(replications):
        scores = simulate_scores(simulated, design, None, rng).query("system == 0")
        scores = scores.assign(group=scores["annotator"] < 4, answer=scores["score"])
        pairs = compare_groups(scores) + compare_group_agreement(scores, scale)
        for statistic, pair in zip(("mean", "agreement"), pairs, strict=True):
            yield ("error", statistic), pair.is_significant


def check_group_coefficients(outcome: str, design: Design, replications: int) -> Iterator[Event]:
    """Check the same groups when they rank the four outputs or type the best one."""
    rng = np.random.default_rng(SEED)
    for _ in range(replications):
        scores = simulate_scores("ranking", design, None, rng)
        rankings = scores.assign(
            group=scores["annotator"] < 4, item=scores["target"], rank=scores["score"]
        ).rename(columns={"system": "candidate"})
        best = rankings.sort_values("rank", kind="stable").drop_duplicates(["item", "annotator"])
        words = best.assign(answer=best["candidate"])
        for name, frame, kind in [
            ("ranks", rankings, SEMEVAL_KAPPA),
            ("words", words, WORD_AGREEMENT),
        ]:
            yield ("error", name), compare_group_coefficients(frame, kind)[0].is_significant


def measure_rates(outcome: str, design: Design, replications: int) -> dict[str, float]:
    """Return the worst rate of each event kind over systems and pairs."""
    check = {
        "strengths": check_strengths,
        **dict.fromkeys(GROUP_SCALES, check_groups),
        "groups that rank or suggest": check_group_coefficients,
    }.get(outcome, check_systems)
    events = defaultdict(list)
    for key, happened in check(outcome, design, replications):
        events[key].append(happened)
    rates = defaultdict(list)
    for (kind, _), happened in events.items():
        rates[kind].append(float(np.mean(happened)))
    return {kind: max(values) if "error" in kind else min(values) for kind, values in rates.items()}


def build_ratios(name: str, rates: dict[str, float]) -> list[Ratio]:
    return [
        Ratio(f"{name}: {kind}", rate, at_most=MAX_ERROR_RATE)
        if "error" in kind
        else Ratio(f"{name}: {kind}", rate, at_least=MIN_COVERAGE)
        for kind, rate in rates.items()
    ]


def list_cases(include_all: bool) -> dict[str, tuple[str, Design]]:
    cases = [*product(OUTCOMES + RATING_OUTCOMES, DESIGNS)]
    cases += product(READING_OUTCOMES, READING_DESIGNS)
    if include_all:
        cases += [*product(OUTCOMES, MORE_DESIGNS), *product((HALF_FINISHED, "strengths"), DESIGNS)]
        cases += [(FEW_SEATS, "crowd of 30")]
        cases += product([*GROUP_SCALES, "groups that rank or suggest"], GROUP_DESIGNS)
    designs = DESIGNS | MORE_DESIGNS | READING_DESIGNS | GROUP_DESIGNS
    return {f"{outcome}, {name}": (outcome, designs[name]) for outcome, name in cases}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--replications", type=int, default=5_000)
    parser.add_argument("--all", action="store_true", help="add more designs and statistics")
    parser.add_argument("--outcome", action="append", help="run only this outcome; repeatable")
    parser.add_argument("--processes", type=int, default=2)
    options = parser.parse_args()
    cases = list_cases(options.all)
    if options.outcome:
        if unknown := set(options.outcome) - {outcome for outcome, _ in cases.values()}:
            parser.error(f"unknown --outcome: {', '.join(sorted(unknown))}")
        cases = {name: case for name, case in cases.items() if case[0] in options.outcome}
    with ProcessPoolExecutor(options.processes) as pool:
        run = partial(measure_rates, replications=options.replications)
        results = pool.map(run, *zip(*cases.values(), strict=True))
        report(
            [ratio for pair in zip(cases, results, strict=True) for ratio in build_ratios(*pair)]
        )


if __name__ == "__main__":
    main()
