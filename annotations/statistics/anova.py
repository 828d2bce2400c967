"""The one-way ANOVA over raw judgements, for comparison with papers that report it."""

from dataclasses import dataclass

import pandas as pd
from scipy import special


@dataclass(frozen=True)
class Anova:
    f: float | None
    df_between: int
    df_within: int
    p: float | None
    reason: str | None = None


def analyse_variance(scores: pd.DataFrame, by: str = "system") -> Anova:
    """Compute F = between-group / within-group mean square of `scores` grouped by column `by`.

    It assumes independent judgements, which they are not, so it must never decide a verdict.
    Undefined with fewer than two groups, or if the within-group variance is 0.
    """
    scores = scores[scores["score"].notna()]
    levels = scores["score"].astype(float).groupby(scores[by], observed=True)
    between, within = max(levels.ngroups - 1, 0), len(scores) - levels.ngroups
    if not between:
        return Anova(None, between, within, None, "it needs judgements of at least two systems")
    if levels.max().equals(levels.min()):
        return Anova(None, between, within, None, "no system’s judgements vary")
    means = levels.transform("mean")
    explained = ((means - means.mean()) ** 2).sum()
    residual = ((scores["score"] - means) ** 2).sum()
    f = float(explained / between / (residual / within))
    return Anova(f, between, within, float(special.fdtrc(between, within, f)))
