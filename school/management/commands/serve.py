import multiprocessing
import os
from argparse import ArgumentParser
from contextlib import nullcontext
from typing import Any

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import DatabaseError, connections
from django.urls import reverse
from granian.constants import HTTPModes, Interfaces
from granian.log import LogLevels
from granian.server import Server

from classrooms.teachers import invite_first_administrator
from games.management.base import PlainCommand
from school import addresses, demo
from school.processes import SERVE_PID, redis_worker


class Command(PlainCommand):
    help = "Create or migrate the database, then start the web server and the hint worker."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets tablets in")
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--demo", action="store_true", help="add a made-up class")
        parser.add_argument(
            "--no-worker", action="store_true", help="with REDIS_URL: workers run elsewhere"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        address, port = self.claim(options["host"], options["port"])
        site = addresses.url(address, port)
        try:
            call_command("migrate", verbosity=0, interactive=False)
            call_command("clearsessions")
            welcome = self.demo(site) if options["demo"] else self.first_start(site)
        except DatabaseError as error:
            raise CommandError(f"Cannot use the database: {str(error).splitlines()[0]}") from None
        connections.close_all()
        call_command("collectstatic", verbosity=0, interactive=False, ignore_patterns=["*x-4*"])

        lines = [f"Secret Code Classroom: {site}/", f"Data folder: {settings.DATA_FOLDER}", ""]
        self.stdout.write("\n".join([*lines, *self.tablets(address, port), *welcome, ""]))
        self.stdout.flush()

        os.environ[SERVE_PID] = str(os.getpid())
        # Forking would copy the locks of the thread that looks after the worker.
        multiprocessing.set_start_method("spawn", force=True)
        separate_worker = settings.REDIS_URL and not options["no_worker"]
        with redis_worker() if separate_worker else nullcontext():
            Server(
                "school.wsgi:application",
                address=address,
                port=port,
                interface=Interfaces.WSGI,
                http=HTTPModes.http1,
                websockets=False,
                workers=2,
                # Few threads keep SQLite's write lock fair; one would wait behind every hint.
                blocking_threads=4,
                # Counts open connections, and each tablet keeps several.
                backpressure=4096,
                respawn_failed_workers=True,
                workers_kill_timeout=3,
                log_level=LogLevels.error,
            ).serve()

    def claim(self, host: str, port: int) -> tuple[str, int]:
        if not 0 <= port <= 65535:
            raise CommandError(f"--port must be from 1 to 65535, not {port}.")
        try:
            return addresses.claim(host, port)
        except (OSError, UnicodeError) as error:
            raise CommandError(
                f"Cannot listen on {host} port {port}: {getattr(error, 'strerror', error)}. "
                "Choose another --host or --port."
            ) from None

    def tablets(self, address: str, port: int) -> list[str]:
        if addresses.is_local(address):
            return [
                "Only this computer can open the site. To let tablets in, start it with",
                "  make run HOST=0.0.0.0    (installed: secretcode serve --host 0.0.0.0)",
            ]
        urls = addresses.for_tablets(address, port)
        if not urls:
            return ["This computer has no network address yet, so tablets cannot reach it."]
        return ["Give pupils this address:", *(f"  {url}/" for url in urls)]

    def first_start(self, site: str) -> list[str]:
        token = invite_first_administrator()
        if token is None:
            return []
        link = site + reverse("classrooms:accept", args=[token])
        return ["", "Open this one-time link to make the administrator's account:", f"  {link}"]

    def demo(self, site: str) -> list[str]:
        if demo.holds_real_accounts():
            raise CommandError(
                "This database holds real accounts. Give --demo its own SECRETCODE_DATA folder."
            )
        access = demo.prepare()
        return [
            "",
            "The demo class is made up, and its work is simulated.",
            f"  Teacher: {site}{reverse('classrooms:teacher_sign_in')}",
            f"           name {access.teacher}, password {access.password}",
            f"  Pupil:   {site}/",
            f"           class code {access.code}, name {access.pupil}, pictures {access.pictures}",
        ]
