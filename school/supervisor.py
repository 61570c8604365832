"""Keeps the processes of `serve` running: each comes back if it dies.

`serve` becomes this script once it has forked them, and so gives back the 40 MB that its copy of
the site would cost. So it imports the standard library alone, and little of that.
"""

import json
import os
import signal
import sys
import time

PLAN = "SECRETCODE_CHILDREN"
STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM)
TICK = 0.2
# Seconds that a child gets to finish its requests.
GRACE = 4


class Child:
    def __init__(
        self, name: str, pid: int, command: list[str], pause: float = 0, starts_at: float = 0
    ) -> None:
        # `command` starts it again, `pause` seconds after its end.
        self.name, self.pid, self.command = name, pid, command
        self.pause, self.starts_at = pause, starts_at

    def exit_code(self) -> int | None:
        """None while it runs."""
        ended, status = os.waitpid(self.pid, os.WNOHANG)
        if not ended:
            return None
        self.pid, self.starts_at = 0, time.monotonic() + self.pause
        return os.waitstatus_to_exitcode(status)

    def keep_going(self) -> None:
        if not self.pid and time.monotonic() >= self.starts_at:
            # Ctrl-C reaches every process of the terminal, but stopping them is our job.
            self.pid = os.posix_spawn(
                self.command[0], self.command, os.environ, setsigmask=[signal.SIGINT]
            )
        elif self.pid and (code := self.exit_code()):
            said = f"The {self.name} ended with code {code}, and is started again."
            print(time.strftime("%Y-%m-%d %H:%M:%S"), "WARNING:", said, file=sys.stderr, flush=True)


def heed_stop_signals() -> list[int]:
    """The list gets those that come, and one that came while they were blocked."""
    heard: list[int] = []
    for number in STOP_SIGNALS:
        signal.signal(number, lambda which, _: heard.append(which))
    signal.pthread_sigmask(signal.SIG_UNBLOCK, STOP_SIGNALS)
    return heard


def keep_running(children: list[Child]) -> None:
    stopping = heed_stop_signals()
    try:
        while not stopping:
            for child in children:
                child.keep_going()
            time.sleep(TICK)
    finally:
        stop(children)


def stop(children: list[Child]) -> None:
    running = [child for child in children if child.pid]
    for child in running:
        os.kill(child.pid, signal.SIGTERM)
    give_up_at = time.monotonic() + GRACE
    while running and time.monotonic() < give_up_at:
        time.sleep(0.02)
        running = [child for child in running if child.exit_code() is None]
    for child in running:
        os.kill(child.pid, signal.SIGKILL)
        os.waitpid(child.pid, 0)


if __name__ == "__main__":
    keep_running([Child(**child) for child in json.loads(os.environ.pop(PLAN))])
