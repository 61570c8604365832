"""Backups that releases have written, on SQLite, still give a working school."""

import html
import re
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import httpx
import pytest

from tests.cast import PASSWORD
from tests.pages import unmarked
from tests.school.made_up_backup import CARD, TEACHER
from tests.stage.site import CHECKOUT, Site, environment_for, secretcode

KEPT = sorted((Path(__file__).parent / "backups").glob("*.backup"))


def visit(site, address, **form):
    browser = httpx.Client(base_url=site.url, follow_redirects=True, trust_env=False, timeout=60)
    browser.get(address)
    browser.post(address, data=form | {"csrfmiddlewaretoken": browser.cookies["csrftoken"]})
    return closing(browser)


def follow(browser, page, pattern):
    return browser.get(re.search(rf'href="({pattern})"', page)[1]).raise_for_status().text


def assert_is_the_made_up_school(site):
    with visit(site, "/teach/sign-in/", name=TEACHER, password=PASSWORD) as teacher:
        overview = follow(teacher, teacher.get("/teach/").text, r"/teach/class/[\w-]+/")
        gradebook = html.unescape(follow(teacher, overview, r"/teach/class/[\w-]+/gradebook/"))
    assert "Zoé" in gradebook
    assert re.search(r"\b66\s?%", gradebook)
    with visit(site, "/card/", card=CARD.hex) as mia:
        home = mia.get("/").text
        assert "Mia" in home
        assert "Your turn, Mia!" in unmarked(follow(mia, home, r"/table/[\w-]+/"))


@pytest.mark.parametrize("file", KEPT, ids=lambda file: file.name)
def test_a_kept_backup_restores(tmp_path, file):
    secretcode("restore", file, folder=tmp_path).check_returncode()
    with Site(tmp_path) as site:
        assert_is_the_made_up_school(site)


def test_a_backup_goes_from_sqlite_to_postgresql_and_back(tmp_path, postgres):
    large = {"folder": tmp_path / "large", "DATABASE_URL": postgres.new_database()}
    secretcode("restore", KEPT[-1], **large).check_returncode()
    with Site(**large) as site:
        assert_is_the_made_up_school(site)
        secretcode("backup", tmp_path / "large.backup", **large).check_returncode()
    secretcode("restore", tmp_path / "large.backup", folder=tmp_path / "small").check_returncode()
    with Site(tmp_path / "small") as site:
        assert_is_the_made_up_school(site)


WITHOUT_OWN_CHECKS = """
from importlib import import_module
from school.cli import main

migration = import_module("practice.migrations.0002_kinds_of_question")
(step,) = (
    step for step in migration.Migration.operations
    if getattr(step, "code", None) is migration.check_keys_now
)
migration.Migration.operations.remove(step)
main()
"""


def test_a_data_migration_needs_no_step_of_its_own_to_run_in_a_restore(tmp_path, postgres):
    subprocess.run(
        [sys.executable, "-c", WITHOUT_OWN_CHECKS, "restore", KEPT[0]],
        cwd=CHECKOUT,
        env=environment_for(tmp_path, DATABASE_URL=postgres.new_database()),
        check=True,
    )
