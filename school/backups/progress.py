"""How a long backup or restore tells how far it has come."""

import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Any

Advance = Callable[[int], object]
# Takes the name of a stage, and how much there is to do in it.
Progress = Callable[[str, int], AbstractContextManager[Advance]]

# A small school is done before anything shows.
SHOWN_AFTER = 1.0
BAR = "{desc}: {percentage:3.0f}% |{bar:20}| {elapsed} gone, {remaining} to go"


@contextmanager
def unseen(stage: str, total: int) -> Iterator[Advance]:
    yield lambda done: None


@contextmanager
def on_screen(stage: str, total: int) -> Iterator[Advance]:
    # Not at the top: `serve` never shows any.
    from tqdm import tqdm

    # Its thread would take a Ctrl-Z that school/sqlite3/base.py holds back.
    tqdm.monitor_interval = 0
    how: dict[str, Any] = {"bar_format": BAR, "delay": SHOWN_AFTER, "mininterval": SHOWN_AFTER}
    with tqdm(desc=stage, total=total, file=sys.stdout, miniters=1, smoothing=0, **how) as bar:
        yield bar.update
