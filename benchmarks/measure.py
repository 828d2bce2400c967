"""Shared benchmark helpers: timing, the public data directory and result printing."""

import os
import resource
import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Ratio:
    """A measured value and its target. Set `at_least`, `at_most` or neither."""

    name: str
    value: float
    at_least: float | None = None
    at_most: float | None = None
    detail: str = ""

    def format_target(self) -> str:
        if self.at_least is not None:
            return f"at least {self.at_least:g}: {_format_status(self.value >= self.at_least)}"
        if self.at_most is not None:
            return f"at most {self.at_most:g}: {_format_status(self.value <= self.at_most)}"
        return ""


def report(ratios: Sequence[Ratio]) -> None:
    width = max(len(ratio.name) for ratio in ratios)
    for ratio in ratios:
        target = ratio.format_target()
        line = f"{ratio.name:<{width}}  {ratio.value:>9.4g}  {target:<22}  {ratio.detail}"
        print(line.rstrip(), flush=True)


def measure_min_time(
    function: Callable[[], object], repeats: int = 3, clock: Callable[[], float] = time.perf_counter
) -> float:
    """Return the minimum duration, in seconds, of `repeats` calls of `function`."""
    times = []
    for _ in range(repeats):
        start = clock()
        function()
        times.append(clock() - start)
    return min(times)


def read_peak_megabytes() -> float:
    """Return this process's peak RSS. macOS reports it in bytes, Linux in KiB."""
    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e6


def get_data_directory() -> Path:
    """Return the directory of the public gold files and corpora, or exit if it is missing."""
    default = Path(__file__).resolve().parents[2] / "shared" / "data"
    directory = Path(os.environ.get("LEXEVAL_DATA") or default)
    if not directory.is_dir():
        sys.exit(f"This benchmark needs public data. Set LEXEVAL_DATA: {directory} is missing.")
    return directory


def _format_status(met: bool) -> str:
    return "met" if met else "MISSED"
