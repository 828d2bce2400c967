"""Progress goes to standard error, so that results can be piped."""

import sys
from collections.abc import Iterable
from typing import Any

from tqdm import tqdm


def log_status(message: str) -> None:
    """Print `message` to standard error without corrupting a progress bar."""
    tqdm.write(message, file=sys.stderr)


def show_progress(items: Iterable[Any] | None, label: str, **options: Any) -> tqdm:
    """Return a progress bar for `items`, redrawn less often when not on a terminal."""
    interval = 0.2 if sys.stderr.isatty() else 15
    options = {"unit_scale": True, "mininterval": interval, "maxinterval": 2 * interval} | options
    return tqdm(items, desc=f"  {label}", **options)
