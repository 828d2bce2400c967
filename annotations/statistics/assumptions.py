"""Assumptions of a power simulation about outputs and annotators, given or estimated."""

import numpy as np
import pandas as pd
from pydantic import BaseModel, ConfigDict, Field
from scipy import optimize, special

from annotations.statistics.simulation import Design, SimulationParameters
from simplifier.errors import InputError

MIN_PILOT_SENTENCES = 10
# The default standard deviation of ratings, as a fraction of the range of their scale.
RELATIVE_DEVIATION = 0.3
# Annotators differ more in their use of a scale than in answering yes or no.
RATING_EFFECTS = {"annotator": 0.2, "taste": 0.03}


class Assumptions(BaseModel):
    """The four effects are correlations between two answers that share a factor."""

    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)

    accepted: float = Field(
        0.5, ge=0.02, le=0.98, title="Acceptance", description="The share of answers that are yes."
    )
    coverage: float = Field(
        0.9, ge=0.02, le=1, title="Coverage", description="The share of targets that get changed."
    )
    shared: float = Field(
        0.2,
        ge=0,
        le=0.98,
        title="Identical outputs",
        description="How often two systems that change a target give the same output.",
    )
    agreement: float = Field(
        0.4,
        ge=0,
        le=0.98,
        title="Agreement",
        description="Kappa between annotators, or for ratings the ICC of a single rating.",
    )
    sentence: float = Field(
        0.15,
        ge=0,
        le=0.98,
        title="Sentence effect",
        description="The part of that agreement that all of a sentence’s outputs share.",
    )
    annotator: float = Field(
        0.05,
        ge=0,
        le=0.5,
        title="Annotator effect",
        description="The correlation between one annotator’s answers: some are stricter.",
    )
    taste: float = Field(
        0.01,
        ge=0,
        le=0.5,
        title="Taste for a system",
        description="The extra correlation between their answers on one system. For crowds only.",
    )
    standard_deviation: float = Field(
        4 * RELATIVE_DEVIATION,
        ge=0.01,
        le=50,
        title="Standard deviation",
        description="Of one system’s ratings, in scale points. For rating studies only.",
    )

    def adjust(self, **estimates: float) -> "Assumptions":
        """Return a copy with the finite `estimates`, clipped to each field's bounds."""
        clipped = {}
        for name, value in estimates.items():
            lower, upper = Assumptions.model_fields[name].metadata
            if np.isfinite(value):
                clipped[name] = round(float(np.clip(value, lower.ge, upper.le)), 3)
        return self.model_copy(update=clipped)

    def build_parameters(self, is_rating: bool = False) -> SimulationParameters:
        """Return parameters for two equal systems whose answers have the assumed correlations.

        An answer is the sign of the latent score or, if `is_rating`, proportional to it.
        """
        mean = 0.0 if is_rating else float(special.ndtri(self.accepted))
        correlations = self.agreement, self.sentence, self.annotator, self.annotator + self.taste
        item, sentence, annotator, with_taste = (
            value if is_rating else _find_latent_correlation(value, mean) for value in correlations
        )
        sentence = min(sentence, item)
        annotator, with_taste = min(annotator, 1 - item), min(with_taste, 1 - item)
        effects = sentence, item - sentence, annotator, max(with_taste - annotator, 0)
        coverage = 1 if is_rating else self.coverage  # Unchanged outputs are rated too.
        return SimulationParameters((mean, mean), *effects, self.shared, coverage)


def list_assumption_names(design: Design) -> list[str]:
    """Return the fields of `Assumptions` that apply to `design`."""
    unused = ("accepted", "coverage") if design.scale_range else ("standard_deviation",)
    return [name for name in Assumptions.model_fields if name not in unused]


def build_default_assumptions(design: Design) -> Assumptions:
    """Return the defaults that depend on `design`, as the set fields of the result."""
    if not design.scale_range:
        return Assumptions()
    deviation = RELATIVE_DEVIATION * design.scale_range
    return Assumptions().adjust(standard_deviation=deviation, **RATING_EFFECTS)


def _find_latent_correlation(observed: float, mean: float) -> float:
    """Return the correlation of two normal variables whose signs have correlation `observed`."""
    share = special.ndtr(mean)

    def compute_error(latent: float) -> float:
        p_discordant = 2 * special.owens_t(mean, np.sqrt((1 - latent) / (1 + latent)))
        return 1 - p_discordant / (share * (1 - share)) - min(observed, 0.99)

    return max(optimize.brentq(compute_error, -0.5, 1), 0.0)


def estimate_assumptions(scores: pd.DataFrame, is_rating: bool = False) -> Assumptions:
    """Estimate the effects in a pilot's `scores`, and acceptance or, if `is_rating`, the deviation.

    The columns are `sentence, item, system, annotator, score`. An effect that is not identifiable
    in the pilot's design keeps its default.
    """
    judged = scores.dropna(subset=["annotator", "score"]).astype({"score": float})
    residual = judged["score"] - judged.groupby("system", observed=True)["score"].transform("mean")
    variation = "ratings that vary" if is_rating else "some outputs accepted and some rejected"
    if judged["sentence"].nunique() < MIN_PILOT_SENTENCES or not residual.any():
        raise InputError(
            f"A pilot needs judgements of at least {MIN_PILOT_SENTENCES} sentences, with "
            f"{variation}. Collect more, or state your assumptions."
        )
    effects = _estimate_effects(judged.assign(residual=residual))
    if is_rating:
        df = len(judged) - judged["system"].nunique()
        return Assumptions().adjust(standard_deviation=(residual @ residual / df) ** 0.5, **effects)
    return Assumptions().adjust(accepted=judged["score"].mean(), **effects)


def _estimate_effects(credited: pd.DataFrame) -> dict[str, float]:
    """Average the products of standardised residuals over pairs that share exactly one factor."""
    answers = credited.drop_duplicates(["item", "annotator"])
    answers = answers.assign(
        residual=answers["residual"] / (answers["residual"] ** 2).mean() ** 0.5
    )

    def sum_pairs(*keys: str) -> np.ndarray:
        groups = answers.groupby(list(keys), observed=True)["residual"]
        return np.array([(groups.sum() ** 2).sum(), (groups.size() ** 2).sum()])

    diagonal = sum_pairs("item", "annotator")
    item, cell = sum_pairs("item") - diagonal, sum_pairs("sentence", "annotator")
    system = sum_pairs("annotator", "system") - sum_pairs("annotator", "system", "sentence")
    sums = {
        "agreement": item,
        "sentence": sum_pairs("sentence") - cell - item,
        "annotator": sum_pairs("annotator") - cell - system,
        "taste": system,
    }
    effects = {name: total / pairs if pairs else np.nan for name, (total, pairs) in sums.items()}
    return effects | {"taste": effects["taste"] - effects["annotator"]}
