"""Kappa, alpha and AC1 with intervals, against statsmodels and krippendorff without intervals.

Both sides start from the same long table of 1,000,000 judgements. The peers get their fastest
input, a table of counts made by pandas. Their documented one, annotators by items, takes 800 MB.
"""

import numpy as np
import pandas as pd
from measure import Ratio, measure_min_time, read_peak_megabytes, report

from annotations.statistics.agreement import measure_agreement
from annotations.statistics.counts import Scale

ITEMS, ANNOTATORS, PER_ITEM = 200_000, 500, 5
SCALE = Scale(("harder", "same", "simpler"))


def make_judgements() -> pd.DataFrame:
    """Build shuffled judgements with integer ids and string answers, as a database returns them."""
    rng = np.random.default_rng(1)
    item = np.repeat(np.arange(ITEMS), PER_ITEM)
    offset = np.tile(np.arange(PER_ITEM), ITEMS)
    latent = rng.normal(size=ITEMS)[item] + rng.normal(size=len(item))
    columns = {
        "item": item,
        "annotator": (rng.integers(ANNOTATORS, size=ITEMS)[item] + offset) % ANNOTATORS,
        "answer": np.array(SCALE.categories, dtype=object)[np.digitize(latent, [-0.6, 0.4])],
    }
    return pd.DataFrame(columns).sample(frac=1, random_state=1, ignore_index=True)


def run_lexeval(judgements: pd.DataFrame) -> tuple[float | None, float | None]:
    agreement = measure_agreement(judgements, SCALE)
    return agreement.fleiss_kappa.value, agreement.alpha_nominal.value


def run_peers(judgements: pd.DataFrame) -> tuple[float, float]:
    # Imported late, so that the peak memory read before this is ours alone.
    import krippendorff
    from statsmodels.stats.inter_rater import fleiss_kappa

    counts = judgements.groupby(["item", "answer"]).size().unstack(fill_value=0).to_numpy()
    alpha = krippendorff.alpha(value_counts=counts, level_of_measurement="nominal")
    return fleiss_kappa(counts), alpha


def main() -> None:
    judgements = make_judgements()
    actual = run_lexeval(judgements)
    peak = read_peak_megabytes()
    np.testing.assert_allclose(actual, run_peers(judgements), atol=1e-9)
    ours = measure_min_time(lambda: run_lexeval(judgements), repeats=7)
    peers = measure_min_time(lambda: run_peers(judgements), repeats=7)
    times = f"{ours:.3f} s against {peers:.3f} s"
    report(
        [
            Ratio("agreement: our time / the peers'", ours / peers, at_most=0.5, detail=times),
            Ratio("agreement: peak memory, MB", peak, at_most=500, detail="whole process"),
        ]
    )


if __name__ == "__main__":
    main()
