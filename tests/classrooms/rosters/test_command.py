import io
import json
import os
import re
import subprocess
import sys

import pytest
from django.core.management import CommandError, call_command

from classrooms.models import Pupil


@pytest.fixture
def run(tmp_path):
    def run(text, *options, encoding="utf-8"):
        (tmp_path / "list.csv").write_text(text, encoding=encoding)
        out = io.StringIO()
        call_command("import_roster", str(tmp_path / "list.csv"), "--json", *options, stdout=out)
        return json.loads(out.getvalue())

    return run


def test_a_dry_run_needs_no_data_folder_and_loads_no_file_library(tmp_path):
    command = [sys.executable, "-X", "importtime", "-m", "school", "import_roster", "-"]
    done = subprocess.run(
        [*command, "--class", "1a", "--dry-run", "--json"],
        input="Name;Klasse\nJörg Roth;\n;1b\n".encode("cp1252"),
        env=os.environ | {"SECRETCODE_DATA": str(tmp_path / "data")},
        capture_output=True,
        check=True,
    )
    result = json.loads(done.stdout)
    assert result["pupils"] == [{"first_name": "Jörg", "last_name": "Roth", "class": "1a"}]
    assert result["problems"] == [{"line": 3, "message": "There is no first name."}]
    assert not (tmp_path / "data").exists()
    assert not re.search(rb"openpyxl|chardet|calamine", done.stderr)


def test_the_only_teacher_gets_the_pupils_once(run, classroom):
    assert run("Mia Koch\nIvy Hale", "--class", "3B")["added"] == 1
    assert run("Mia Koch\nIvy Hale", "--class", "3B")["matched"] == 2
    assert classroom.pupils.count() == 5


def test_among_several_teachers_one_must_be_named(run, teacher, other_teacher):
    with pytest.raises(CommandError, match="--teacher as one of: Mr Otto, Ms Lang"):
        run("Ivy", "--class", "1a")
    run("Ivy", "--class", "1a", "--teacher", "mr otto")
    assert other_teacher.classrooms.get().pupils.get().name == "Ivy"


@pytest.mark.parametrize(
    ("text", "cause", "remedy"),
    [
        ("Name,Class\nIvy,3b\n,3b", "Line 3: There is no first name", ["--skip-problems"]),
        ("Ivy", "names no class", ["--class", "3b"]),
        ("Name,Class\nPia Koch,3b", "may be Mia Koch of 3b", ["--doubts", "add"]),
    ],
)
def test_nothing_is_saved_until_every_question_is_answered(run, classroom, text, cause, remedy):
    with pytest.raises(CommandError, match=cause):
        run(text)
    assert Pupil.objects.count() == 4
    assert run(text, *remedy)["added"] == 1


def test_each_guess_is_named_with_the_option_that_settles_it(run):
    def dry(*options):
        return run(
            "Nazwa;Miano;Nr\nZięba;Bożena;7".replace("Nr", "Lp"),
            "--dry-run",
            *options,
            encoding="cp1250",
        )

    assert re.findall(r"--\w+", str(dry("--headings")["notes"])) == ["--columns", "--encoding"]
    assert "--headings" in str(dry("--columns", "last_name,first_name")["notes"])
    result = dry("--headings", "--columns", "last_name,first_name,-", "--encoding", "windows-1250")
    assert result["pupils"] == [{"first_name": "Bożena", "last_name": "Zięba", "class": ""}]
    assert result["notes"] == []


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ([], "not clear which column.*--columns -,-,-"),
        (["--columns", "first_name,town"], "does not know 'town'"),
        (["--columns", "first_name,-,-,class"], "names 4 columns, but the list has 3"),
        (["--encoding", "rot13"], "does not know 'rot13'"),
    ],
)
def test_a_wrong_or_missing_option_is_named(run, options, cause):
    with pytest.raises(CommandError, match=cause):
        run("Ivy,Hale,Leeds\nUwe,Roth,Bonn", "--dry-run", *options)


def test_moves_are_counted(run, classroom):
    result = run("Name,Class,Group\nMia Koch,3c,Red", "--doubts", "update")
    assert [result[key] for key in ("added", "updated", "moved")] == [0, 1, 1]
    assert Pupil.objects.get(groups__name="Red").classroom.name == "3c"


def test_a_missing_file_is_named():
    with pytest.raises(CommandError, match=r"Cannot read 'nowhere\.csv'"):
        call_command("import_roster", "nowhere.csv", "--dry-run")
