"""Keeps the processes of `serve` together: none outlives it, and the worker comes back."""

import os
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

SERVE_PID = "SECRETCODE_SERVE_PID"


def end_with_parent() -> None:
    """If `serve` is killed outright, leave too; an orphan would keep the port."""
    if SERVE_PID not in os.environ:
        return
    parent = os.getppid()

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.5)
        os._exit(1)

    threading.Thread(target=watch, name="parent-watch", daemon=True).start()


@contextmanager
def redis_worker() -> Iterator[None]:
    stopping = threading.Event()

    def keep_running() -> None:
        while not stopping.is_set():
            worker = subprocess.Popen([sys.executable, "-m", "school", "worker"])
            while not stopping.wait(1) and worker.poll() is None:
                pass
            worker.terminate()
            try:
                worker.wait(3)
            except subprocess.TimeoutExpired:
                worker.kill()
                worker.wait()

    keeper = threading.Thread(target=keep_running, name="worker-keeper")
    keeper.start()
    try:
        yield
    finally:
        stopping.set()
        keeper.join()
