import subprocess
import threading
from contextlib import suppress

import psutil

from tests.stage.waiting import until


class Program:
    """A process that we start, and all that it starts. Nothing else is ever signalled."""

    def __init__(self, command, **how):
        self.command, self.how = command, how
        self.lines = []
        self.process = None

    def ready(self):
        raise NotImplementedError

    @property
    def output(self):
        return "".join(self.lines)

    def launch(self):
        # Through a pipe, so that the log still works when the disk is made to look full.
        self.process = subprocess.Popen(
            self.command,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            errors="replace",
            **self.how,
        )
        threading.Thread(target=self._listen, args=[self.process.stdout], daemon=True).start()

    def _listen(self, pipe):
        with pipe:
            for line in pipe:
                self.lines.append(line)

    def wait_until_ready(self):
        try:
            until(lambda: not self.running or self.ready(), f"{self.command[0]} to start", 240)
            assert self.running, f"{self.command} ended:\n{self.output[-3000:]}"
        except BaseException:
            self.kill()
            raise
        return self

    def start(self):
        self.launch()
        return self.wait_until_ready()

    @property
    def running(self):
        return self.process is not None and self.process.poll() is None

    def family(self):
        if not self.running:
            return []
        first = psutil.Process(self.process.pid)
        return [first, *first.children(recursive=True)]

    def kill(self):
        family = self.family()
        for process in family:
            with suppress(psutil.NoSuchProcess):
                process.kill()
        if self.process:
            self.process.wait()
        until(lambda: not any(map(alive, family)), "the killed processes to go")

    def ask_to_stop(self):
        self.process.terminate()

    def stop(self):
        if self.running:
            self.ask_to_stop()
            with suppress(subprocess.TimeoutExpired):
                self.process.wait(20)
            self.kill()

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()


def alive(process):
    try:
        # A zombie's other threads may still be on their way out, and hold its sockets.
        ended = process.status() == psutil.STATUS_ZOMBIE and process.num_threads() <= 1
        return process.is_running() and not ended
    except psutil.NoSuchProcess:
        return False
