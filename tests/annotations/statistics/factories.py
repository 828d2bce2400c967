import numpy as np
import pandas as pd


def make_judgements(ratings):
    """Build a judgement frame from `ratings`, indexed by item and annotator."""
    rows = [
        (item, annotator, answer)
        for item, answers in enumerate(ratings)
        for annotator, answer in enumerate(answers)
        if answer is not None
    ]
    return pd.DataFrame(rows, columns=["item", "annotator", "answer"])


def make_rankings(items):
    """Build a ranking frame from `items`: ranks indexed by item, annotator and candidate."""
    rows = [
        (item, annotator, candidate, rank)
        for item, rankings in enumerate(items)
        for annotator, ranks in enumerate(rankings)
        for candidate, rank in enumerate(ranks)
    ]
    return pd.DataFrame(rows, columns=["item", "annotator", "candidate", "rank"])


def make_scores(shares, sentences=30, annotators=5, seed=0):
    """Build a fully crossed frame of independent 0/1 scores with the system means in `shares`."""
    index = [range(sentences), range(annotators), list(shares)]
    names = ["sentence", "annotator", "system"]
    scores = pd.MultiIndex.from_product(index, names=names).to_frame(index=False)
    draws = np.random.default_rng(seed).random(len(scores))
    return scores.assign(score=(draws < scores["system"].map(shares)).astype(float))


def compute_jackknife_variance(statistic, samples):
    shifts = np.array([statistic(sample) for sample in samples[1:]]) - statistic(samples[0])
    return (len(shifts) - 1) / len(shifts) * (shifts**2).sum()
