"""CPU time of SARI with intervals for 25 systems on ASSET, against sacrebleu's BLEU alone.

Four systems are published outputs. The others are simulated by mixing their lines and dropping
words, so that no tokeniser's cache serves one system from another.
"""

import random
import time
from pathlib import Path

from measure import Ratio, get_data_directory, measure_min_time, report
from sacrebleu.metrics import BLEU

from simplifier.io import SentenceRecord
from simplifier.lang import UNDETERMINED
from simplifier.metrics.resampling import Resampling
from simplifier.metrics.sari import tally_sari
from simplifier.metrics.sentences import SentenceScorer

SYSTEM_COUNT = 25
DROP_PROBABILITY = 0.1


def read_lines(path: Path) -> list[str]:
    return path.read_text(encoding="utf-8").splitlines()


def simulate_system(published: list[list[str]], seed: int) -> list[str]:
    rng = random.Random(seed)
    return [
        " ".join(word for word in rng.choice(lines).split() if rng.random() > DROP_PROBABILITY)
        for lines in zip(*published, strict=True)
    ]


def main() -> None:
    directory = get_data_directory()
    sources = read_lines(directory / "asset" / "asset.test.orig")
    references = [read_lines(path) for path in sorted(directory.glob("asset/asset.test.simp.*"))]
    published = [read_lines(path) for path in sorted(directory.glob("outputs/asset-*.txt"))]
    seeds = range(SYSTEM_COUNT - len(published))
    systems = published + [simulate_system(published, seed) for seed in seeds]
    sentences = [
        SentenceRecord(text, references=texts)
        for text, *texts in zip(sources, *references, strict=True)
    ]

    def score_sari() -> object:
        scorer = SentenceScorer(sentences, UNDETERMINED)
        runs = [tally_sari(scorer.sari_sources, [*map(scorer.tokenize, s)]) for s in systems]
        return list(map(Resampling(runs).estimate, range(len(runs))))

    def score_bleu() -> object:
        # sacrebleu's fastest use: the references are processed once for all systems.
        bleu = BLEU(lowercase=True, force=True, references=references)
        return [bleu.corpus_score(outputs, None) for outputs in systems]

    sari, bleu = (measure_min_time(f, clock=time.process_time) for f in (score_sari, score_bleu))
    detail = f"{sari:.2f} s against {bleu:.2f} s of CPU time"
    report([Ratio("SARI with intervals / BLEU", sari / bleu, at_most=2, detail=detail)])


if __name__ == "__main__":
    main()
