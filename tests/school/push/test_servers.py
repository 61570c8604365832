"""Pushing between real processes."""

import shutil
import ssl
import subprocess

import httpx
import pytest
from django.db import connection
from django.urls import reverse

from classrooms.changes import Topic, announce
from classrooms.pause import pause_class
from tests.practice.play.acts import at_first_seat, fresh
from tests.stage.program import Program
from tests.stage.site import CHECKOUT
from tests.stage.waiting import free_port, listening

PAUSED = {"news": {"paused": True}}


def test_two_servers_tell_each_other_and_make_a_computer_move_once(
    serve, connect_to, over_http, tmp_path, classroom, mia, ben, as_mia, as_ben, as_teacher
):
    sites = [serve("--processes", "1"), serve("--processes", "1", folder=tmp_path)]
    table = at_first_seat("easy", mia, ben)
    topic = Topic.TABLE.of(table.pk)
    tabs = [connect_to(sites[0].port, as_mia, topic), connect_to(sites[1].port, as_ben, topic)]

    assert all(tab.hears(topic, table.revision + 2) for tab in tabs)
    teacher = over_http(as_teacher, sites[0])
    teacher.post(reverse("classrooms:pause", args=[classroom.uid]))
    for tab in tabs:
        while tab.next() != PAUSED:
            pass
    moves = table.moves.filter(by_computer=True)
    assert moves.count() == fresh(table).version - table.version >= 2
    assert "ERROR" not in sites[0].output + sites[1].output

    sites[1].stop()
    while isinstance(last := tabs[1].next(), dict):
        pass
    assert (last, sites[1].process.returncode) == (1001, 0)


def test_a_process_that_missed_changes_catches_its_tabs_up(serve, connect_to, classroom, as_mia):
    site = serve("--processes", "1")
    tab = connect_to(site.port, as_mia)
    [process] = site.web_processes()
    process.suspend()
    try:
        if connection.vendor == "postgresql":
            with connection.cursor() as cursor:
                cursor.execute(
                    "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity "
                    "WHERE datname = current_database() AND query LIKE 'LISTEN%'"
                )
        else:
            announce(*[Topic.LESSON.of(0)] * 100_000)
        pause_class(classroom=classroom)
    finally:
        process.resume()
    assert tab.next() == PAUSED


class Nginx(Program):
    """deploy/nginx.conf, with other ports and a certificate of its own."""

    def __init__(self, folder, port, site):
        self.port = port
        making = (
            "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test "
            "-keyout privkey.pem -out fullchain.pem"
        )
        subprocess.run(["openssl", *making.split()], cwd=folder, check=True, capture_output=True)
        example = (CHECKOUT / "deploy/nginx.conf").read_text()
        for theirs, ours in {
            "127.0.0.1:8000": f"127.0.0.1:{site.port}",
            "listen 80": f"listen 127.0.0.1:{free_port()}",
            "listen 443": f"listen 127.0.0.1:{port}",
            "/etc/ssl/secretcode": str(folder),
        }.items():
            example = example.replace(theirs, ours)
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        paths = "".join(f"{kind}_temp_path {folder}/{kind};" for kind in kinds)
        (folder / "nginx.conf").write_text(
            f"daemon off; pid {folder}/pid; events {{}} http {{ {paths}\n{example} }}"
        )
        super().__init__([nginx_program(), "-e", "stderr", "-c", folder / "nginx.conf"])

    def ready(self):
        return listening(self.port)


def nginx_program():
    return shutil.which("nginx") or shutil.which("/usr/sbin/nginx")


def test_pushing_works_behind_the_nginx_example(serve, connect_to, tmp_path, classroom, as_mia):
    if not nginx_program():
        pytest.skip("nginx is not installed (Debian: apt install nginx)")
    port = free_port()
    url = f"https://127.0.0.1:{port}"
    with Nginx(tmp_path, port, serve(SECRETCODE_URL=url)):
        trusting = ssl.create_default_context(cafile=tmp_path / "fullchain.pem")
        trusting.check_hostname = False
        tab = connect_to(port, as_mia, origin=url, wrap=trusting.wrap_socket)
        pause_class(classroom=classroom)
        assert tab.next() == PAUSED
        assert httpx.get(f"{url}/join/", verify=trusting, trust_env=False).status_code == 200
