"""`serve`, as real processes."""

import re
import signal
import socket

import httpx
import pytest

from school import addresses
from school.privacy import erasure
from tests.stage.program import alive
from tests.stage.site import Site, secretcode
from tests.stage.waiting import listening, until


def get(url, **how):
    # As browsers do over plain HTTP. httpx by itself also offers brotli, if that is installed.
    return httpx.get(url, headers={"Accept-Encoding": "gzip"}, trust_env=False, timeout=60, **how)


def first_link(site):
    return until(lambda: re.search(r"http://\S+/welcome/\S+", site.output), "the link")[0]


def test_first_start_makes_all_it_needs_and_sigterm_stops_all_it_started(tmp_path):
    folder = tmp_path / "new" / "data"
    with Site(folder) as site:
        old_link = first_link(site)
        assert "make run HOST=0.0.0.0" in site.output
        assert get(old_link).status_code == 200
        key = (folder / "secret-key").read_text()
        assert len(key) >= 50
        for name in ("secret-key", "secretcode.sqlite3"):
            assert (folder / name).stat().st_mode & 0o077 == 0

        page = get(f"{site.url}/join/")
        assert page.headers["Content-Encoding"] == "gzip"
        style = get(site.url + re.search(r'/static/[^"]+\.css', page.text)[0])
        assert style.headers["Content-Encoding"] == "gzip"
        assert "immutable" in style.headers["Cache-Control"]
        assert "URLconf" not in get(f"{site.url}/nowhere").text

        until(lambda: site.health()["last_backup"], "the nightly job to catch up")
        assert len(list((folder / "backups").glob("*-nightly.backup"))) == 1
        family = site.family()
        # The nightly job may be on its way out.
        listens = {line.laddr.ip for _, line in site.connections() if not line.raddr}
        assert listens == {"127.0.0.1"}

        site.process.terminate()
        assert site.process.wait(30) == 0
        assert not any(map(alive, family))

        site.lines.clear()
        site.start()
        assert (folder / "secret-key").read_text() == key
        assert get(first_link(site)).status_code == 200
        assert get(old_link).status_code == 404


def test_dead_processes_come_back_and_none_outlives_a_killed_serve(administrator, serve):
    site = serve()
    assert "/welcome/" not in site.output

    def two_other_than(dead):
        living = [process for process in site.web_processes() if alive(process)]
        return len(living) == 2 and not {*living} & {*dead} and site.ready() and living

    first, _ = until(lambda: two_other_than([]), "two web processes")
    first.kill()
    both = until(lambda: two_other_than([first]), "a new web process")
    for process in both:
        process.kill()
    until(lambda: two_other_than(both), "two new web processes")

    family = site.family()
    site.process.send_signal(signal.SIGKILL)
    until(lambda: not any(map(alive, family)), "the orphans to leave")
    until(lambda: not listening(site.port), "the port to be free")


def test_demo_refuses_a_database_with_real_accounts(teacher, site_folder, database_url):
    done = secretcode("serve", "--demo", "--port", 0, folder=site_folder, DATABASE_URL=database_url)
    assert (done.returncode, done.stdout) == (1, "")
    assert done.stderr.count("\n") == 1
    assert "real accounts" in done.stderr


def test_a_port_in_use_is_refused(tmp_path):
    with socket.create_server(("127.0.0.1", 0), reuse_port=True) as other:
        done = secretcode("serve", "--port", other.getsockname()[1], folder=tmp_path)
    assert done.returncode == 1
    assert re.fullmatch(r".*Cannot listen on 127.0.0.1 port \d+: .*\n", done.stderr)


@pytest.mark.parametrize(
    ("options", "variables", "named"),
    [
        (["--port", "many"], {}, "--port"),
        (["--port", "70000"], {}, "--port"),
        (
            ["--port", "0"],
            {"DATABASE_URL": "postgres://me:hush@%2Fno%2Fsuch%2Ffolder/x"},
            "database",
        ),
        ([], {"SECRETCODE_TIME_ZONE": "Mars/Olympus"}, "SECRETCODE_TIME_ZONE"),
        ([], {"SECRETCODE_DATA": "/dev/null/data"}, "SECRETCODE_DATA"),
    ],
)
def test_a_wrong_setting_is_named_in_one_line(tmp_path, options, variables, named):
    done = secretcode("serve", *options, folder=tmp_path, **variables)
    assert done.returncode in {1, 2}
    assert done.stderr.count("\n") == 1
    assert named in done.stderr
    assert "hush" not in done.stderr


def test_tablets_are_given_only_addresses_that_they_can_reach():
    assert addresses.for_tablets("127.0.0.1", 8000) == []
    assert addresses.for_tablets("192.0.2.7", 8000) == ["http://192.0.2.7:8000"]
    assert addresses.for_tablets("2001:db8::7", 80) == ["http://[2001:db8::7]:80"]
    assert not any("//127." in url or "//0." in url for url in addresses.for_tablets("0.0.0.0", 80))


def test_an_erasure_that_was_cut_short_is_finished_at_the_next_start(serve, mia, puzzles):
    erasure.hide(pupils=[mia])
    assert mia.runs.exists()
    serve("--processes", "1")
    until(lambda: not erasure.unfinished(), "the erasure")
    assert not mia.runs.exists()
