import http.client
import json
import os
import subprocess
import sys
from contextlib import closing, suppress
from pathlib import Path

import psutil

from tests.stage.program import Program
from tests.stage.waiting import free_port

CHECKOUT = Path(__file__).resolve().parents[2]
SECRETCODE = (sys.executable, str(CHECKOUT / "manage.py"))


def environment_for(folder, **variables):
    """Leaves out whatever could point at a real school's data."""
    ours = ("SECRETCODE_", "DATABASE_URL", "REDIS_URL", "DJANGO_")
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
    zone = {"SECRETCODE_TIME_ZONE": "Europe/Berlin"}
    return inherited | zone | {"SECRETCODE_DATA": str(folder)} | variables


def secretcode(*arguments, folder, **variables):
    return subprocess.run(
        [*SECRETCODE, *map(str, arguments)],
        env=environment_for(folder, **variables),
        capture_output=True,
        text=True,
        timeout=600,
        check=False,
    )


class Site(Program):
    """`secretcode serve` on a free port of this machine."""

    def __init__(self, folder, *options, program=SECRETCODE, cwd=CHECKOUT, **variables):
        self.folder, self.port = Path(folder), free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        command = [*program, "serve", "--port", str(self.port), *options]
        super().__init__(command, env=environment_for(folder, **variables), cwd=cwd)

    def health(self):
        """None while nothing answers."""
        with closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=10)) as line:
            try:
                line.request("GET", "/healthz")
                return json.load(line.getresponse())
            except (OSError, http.client.HTTPException):
                return None

    def reports(self, part, state="ok"):
        return (self.health() or {}).get(part) == state

    def ready(self):
        return self.reports("database")

    def web_processes(self):
        """Those that answer the requests."""
        return self._having(lambda line: not line.raddr and line.laddr.port == self.port)

    def redis_worker(self, redis_port):
        talking = self._having(lambda line: line.raddr and line.raddr.port == redis_port)
        # The web processes talk to Redis too.
        web = self.web_processes()
        return next((process for process in talking if process not in web), None)

    def connections(self):
        for process in self.family():
            with suppress(psutil.Error):
                yield from [(process, line) for line in process.net_connections()]

    def _having(self, wanted):
        return list(dict.fromkeys(process for process, line in self.connections() if wanted(line)))
