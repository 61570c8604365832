"""The processes of `serve`: each comes back if it dies, and none outlives it.

They are forked, so that they share the memory of one loaded site. The supervisor has no threads
and no database connection, which is what makes forking safe.
"""

import logging
import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from multiprocessing.process import BaseProcess

log = logging.getLogger(__name__)

TICK = 0.2
GRACE = 4


@dataclass
class Child:
    name: str
    work: Callable[[], object]
    # Seconds from its end to its next start.
    pause: float = 1
    process: BaseProcess | None = None
    starts_at: float = 0

    def start(self) -> BaseProcess:
        self.process = multiprocessing.get_context("fork").Process(target=self._run)
        self.process.start()
        return self.process

    def _run(self) -> None:
        # Ctrl-C reaches every process of the terminal, but stopping is the supervisor's job.
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
        _end_with_parent()
        try:
            self.work()
        except Exception:
            log.exception("The %s failed.", self.name)
            sys.exit(1)

    def keep_going(self) -> None:
        if self.process is None:
            if time.monotonic() >= self.starts_at:
                self.start()
        elif (code := self.process.exitcode) is not None:
            if code:
                log.warning("The %s ended with code %d, and is started again.", self.name, code)
            self.process.close()
            self.process, self.starts_at = None, time.monotonic() + self.pause


class Supervisor:
    def __init__(self) -> None:
        self.stopping = False
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, self._stop_soon)

    def _stop_soon(self, *_: object) -> None:
        self.stopping = True

    def run_once(self, child: Child) -> int:
        process = child.start()
        while process.is_alive() and not self.stopping:
            process.join(TICK)
        _stop([child])
        return 0 if self.stopping else process.exitcode or 0

    def keep_running(self, children: Sequence[Child]) -> None:
        try:
            while not self.stopping:
                for child in children:
                    child.keep_going()
                time.sleep(TICK)
        finally:
            _stop(children)


def _stop(children: Sequence[Child]) -> None:
    processes = [child.process for child in children if child.process]
    for process in processes:
        process.terminate()
    give_up_at = time.monotonic() + GRACE
    for process in processes:
        process.join(max(give_up_at - time.monotonic(), 0))
        process.kill()
        process.join()


def _end_with_parent() -> None:
    """If the parent is killed outright, leave too; an orphan would keep the port."""
    if (parent := multiprocessing.parent_process()) is None:
        return

    def watch() -> None:
        while os.getppid() == parent.pid:
            time.sleep(TICK)
        os._exit(1)

    threading.Thread(target=watch, name="parent-watch", daemon=True).start()
