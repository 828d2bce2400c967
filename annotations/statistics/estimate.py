"""Point estimates with confidence intervals, or the reason why they are undefined."""

import math
from dataclasses import dataclass, replace
from typing import Any

from scipy import special

SIGNIFICANCE = 0.05
UNBOUNDED = (-math.inf, math.inf)


@dataclass(frozen=True)
class Estimate:
    """A value with its 95% interval, from `n` observations.

    `reason` says why the value, or only its interval, is missing. No field is ever NaN.
    """

    value: float | None
    low: float | None = None
    high: float | None = None
    n: int = 0
    se: float | None = None
    reason: str | None = None

    def clip(self, lower: float, upper: float = math.inf) -> "Estimate":
        """Return a copy with the interval clipped to [`lower`, `upper`]."""
        if self.low is None or self.high is None:
            return self
        return replace(self, low=max(self.low, lower), high=min(self.high, upper))

    def as_json(self) -> dict[str, Any]:
        fields = {"value": self.value, "low": self.low, "high": self.high, "n": self.n}
        return fields | ({"reason": self.reason} if self.reason else {})


def find_critical_t(df: Any, significance: float = SIGNIFICANCE) -> Any:
    """Return Student's two-sided critical value for a scalar or array `df`."""
    return special.stdtrit(df, 1 - significance / 2)


def build_t_interval(
    value: float, se: float, df: float, n: int, bounds: tuple[float, float] = UNBOUNDED
) -> Estimate:
    """Build the interval `value` ± t(`df`) × `se`, clipped to `bounds`."""
    value, margin = float(value), float(find_critical_t(df) * se)
    low = min(value, max(value - margin, bounds[0]))
    high = max(value, min(value + margin, bounds[1]))
    return Estimate(value, low, high, n, float(se))


def find_wilson_bounds(share: float, n: float, critical: float) -> tuple[float, float]:
    """Return the range of p with (`share` - p)² ≤ `critical`² × p(1 - p) / `n` (Wilson 1927)."""
    shrinkage = critical**2 / n
    centre = (share + shrinkage / 2) / (1 + shrinkage)
    margin = math.sqrt(shrinkage * share * (1 - share) + shrinkage**2 / 4) / (1 + shrinkage)
    return min(share, max(0.0, centre - margin)), max(share, min(1.0, centre + margin))
