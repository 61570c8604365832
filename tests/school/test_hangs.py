"""A database or a command that stands still. Only processes that a test started are stopped."""

import re
import signal
import subprocess
import sys
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import httpx
import psutil
import psycopg
import pytest
from django.db import connection

from school.gateway import THREADS
from tests.stage.site import CHECKOUT, Site, environment_for, secretcode
from tests.stage.waiting import until

BACKUP = Path(__file__).parent / "backups/0.1.0.backup"
# It sends itself the signal at the worst moment, with its tallies deleted and not yet saved.
SUSPENDED_REBUILD = """
import os, signal, sys
import django
django.setup()
from django.core.management import call_command
from django.db import connection
from practice.attempts import tallying

if connection.vendor == "postgresql":
    assert connection.settings_dict["IDLE_TRANSACTION_SECONDS"]
    connection.settings_dict["IDLE_TRANSACTION_SECONDS"] = 1
save = tallying._save
tallying._save = lambda rows: (os.kill(os.getpid(), int(sys.argv[1])), save(rows))
call_command("rebuild_tallies")
"""


def get(site, path):
    return httpx.get(site.url + path, timeout=25, trust_env=False)


@contextmanager
def frozen(program):
    family = program.family()
    # The server first, so that it starts no more.
    for process in family:
        process.suspend()
    try:
        yield
    finally:
        for process in family:
            process.resume()


@contextmanager
def suspended_rebuild(by, folder, **variables):
    command = [sys.executable, "-c", SUSPENDED_REBUILD, str(int(by))]
    environment = environment_for(folder, DJANGO_SETTINGS_MODULE="school.settings", **variables)
    # In a group of its own, as under a shell. An orphaned group ignores Ctrl-Z.
    with subprocess.Popen(command, cwd=CHECKOUT, env=environment, process_group=0) as rebuild:
        try:
            process = psutil.Process(rebuild.pid)
            until(lambda: process.status() == psutil.STATUS_STOPPED, "the rebuild to stop")
            yield
        finally:
            rebuild.kill()


def test_a_served_postgresql_is_neither_restored_over_nor_waited_for(tmp_path, postgres):
    url = postgres.new_database()
    secretcode("restore", BACKUP, folder=tmp_path / "first", DATABASE_URL=url).check_returncode()
    with Site(tmp_path / "first", "--processes", "1", DATABASE_URL=url) as site:
        done = secretcode("restore", BACKUP, "--force", folder=tmp_path, DATABASE_URL=url)
        assert done.returncode == 1
        assert "is running" in done.stderr

        with (
            suspended_rebuild(signal.SIGSTOP, tmp_path, DATABASE_URL=url),
            psycopg.connect(url, options="-c lock_timeout=25s") as database,
        ):
            database.execute("SELECT FROM classrooms_pupil FOR UPDATE")

        style = re.search(r'href="(/static/[^"]+css)"', get(site, "/join/").text)[1]
        with frozen(postgres), ThreadPoolExecutor(THREADS + 2) as tablets:
            tablets.submit(get, site, "/static/missing.css")
            pages = [tablets.submit(get, site, "/join/") for _ in range(THREADS + 1)]
            health = get(site, "/healthz")
            assert (health.status_code, health.json()["database"]) == (503, "down")
            assert get(site, style).status_code == 200
            for page in map(Future.result, pages):
                assert page.status_code == 503
                assert "Reconnecting" in page.text
        until(site.ready, "the site to recover")
        assert get(site, "/join/").status_code == 200


@pytest.mark.parametrize(("by", "status"), [(signal.SIGTSTP, 200), (signal.SIGSTOP, 503)])
def test_a_suspended_rebuild_lets_go_of_the_lock_or_is_reported(
    gateway_port, database_url, mia, tmp_path, by, status
):
    def health():
        return httpx.get(f"http://127.0.0.1:{gateway_port}/healthz", timeout=25, trust_env=False)

    with suspended_rebuild(by, tmp_path, DATABASE_URL=database_url):
        # PostgreSQL locks only the pupil, and not for long.
        assert health().status_code == (status if connection.vendor == "sqlite" else 200)
    until(lambda: health().status_code == 200, "the lock to be free")
