"""Fuzzes all that reads foreign bytes: python -m bench.fuzz [TARGET] [--seconds N]

A reader may refuse its input in its own way. Any other exception, a hang or a flood of memory is
a finding: the run fails, and the input is saved as fuzz-TARGET-… in the current folder.
"""

import argparse
import io
import os
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import atheris
import django

Target = tuple[Callable[[bytes], None], list[bytes]]


def zipped(members: dict[str, bytes]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def past_checksums(read: Callable[[bytes], None], files: list[bytes]) -> Target:
    """The first byte picks a whole file, or one member of a zip that is then packed properly."""
    slots: list[tuple[dict[str, bytes], str]] = []
    for file in filter(lambda file: file.startswith(b"PK"), files):
        with zipfile.ZipFile(io.BytesIO(file)) as archive:
            members = {name: archive.read(name) for name in archive.namelist()}
        slots += [(members, name) for name in members if members[name]]

    def one(data: bytes) -> None:
        if data and data[0] < len(slots):
            members, name = slots[data[0]]
            read(zipped(members | {name: data[1:]}))
        else:
            read(data[1:])

    parts = [bytes([number]) + members[name] for number, (members, name) in enumerate(slots)]
    return one, parts + [b"\xff" + file for file in files]


def answers() -> Target:
    from games.arithmetic.calculation import ALL
    from games.arithmetic.checker import check
    from games.arithmetic.printer import show
    from games.hint_request import HintRequest
    from games.pad import Entry, judge

    dice, code = [7, 4, 6, 1], 18

    def one(data: bytes) -> None:
        text = data.decode(errors="surrogateescape")
        verdict = check(text, dice, code)
        if verdict.correct:
            assert check(show(verdict.calculation), dice, code).correct
        judge(Entry(text, tapped=True), dice=dice, code=code, operations=ALL)
        HintRequest(dice, code, "+-*/", steps=text).guide()

    seeds = ["(7-4)·6", "7−4=3, 3×6=18", "18 = ［７－４］ｘ６：１", "7*4=28\n28/6", "7+4+6+1=18"]
    return one, [seed.encode() for seed in seeds]


def pupils_of(open_it: Callable[[bytes], dict[str, object]]) -> Callable[[bytes], None]:
    from classrooms.rosters.reader import read_opened
    from classrooms.rosters.roster import Choices, Unreadable
    from classrooms.rosters.vocabulary import Column

    kinds = list(Column)

    def read(content: bytes) -> None:
        # One input in four is read as if a teacher had chosen its columns.
        columns = tuple(kinds[byte % len(kinds)] for byte in content[-3:])
        choices = Choices() if len(content) % 4 else Choices(columns, len(content) % 8 == 0)
        with suppress(Unreadable):
            for entry in read_opened(open_it(content), choices, {}).entries:
                # What the reader lets through, both databases must be able to store.
                stored = [entry.name.first, entry.name.last, entry.classroom]
                assert entry.name.first
                assert max(map(len, stored)) <= 60
                assert b"\0" not in "".join([*stored, entry.group]).encode()

    return read


def spreadsheets() -> Target:
    """Slow, since each is opened in a process of its own, which calamine is free to end."""
    from classrooms.rosters.reader import open_apart
    from tests.classrooms.rosters.files import ods, xls, xlsx

    rows = [["Klasse", "Vorname", "Name"], ["3b", "Zoé", "Müller"], [None, "Ben", 7], ["3c", "Ida"]]
    books = [saved(rows, hidden=[4], merged=[(2, 3)]) for saved in (xlsx, xls, ods)]
    return past_checksums(pupils_of(open_apart), books)


def class_lists() -> Target:
    from classrooms.rosters.opening import OLD_OFFICE, ZIP, open_file

    def open_it(content: bytes) -> dict[str, object]:
        try:
            return open_file(content)
        except Exception:
            # In the product this ends the opening process, and the file is refused.
            if content.startswith((*ZIP, OLD_OFFICE)):
                return {"refused": "damaged"}
            raise

    clever = {
        "students.csv": b"Student_id,First_name,Last_name\n1,Mia,Koch\n",
        "sections.csv": b"School_id,Section_id,Name,Subject\n1,9,3b,homeroom\n2,8,3b,math\n",
        "enrollments.csv": b"Section_id,Student_id\n9,1\n8,1\n",
    }
    sds = {
        "Student.csv": b"SIS ID,First Name,Last Name,Status\n1,Mia,Koch,Active\n",
        "Section.csv": b"SIS ID,Section Name\n9,3b\n",
        "StudentEnrollment.csv": b"Section SIS ID,SIS ID\n9,1\n",
    }
    oneroster = {
        "users.csv": b"sourcedId,role,givenName,familyName\n1,student,Mia,Koch\n",
        "classes.csv": b"sourcedId,title\n9,3b\n",
        "enrollments.csv": b"classSourcedId,userSourcedId,role,endDate\n9,1,student,2099-01-31\n",
        "roles.csv": b"userSourcedId,role,endDate\n1,student,\n",
    }
    texts = [
        'Liste\n\nPrénom;Nom;Classe\n"Zoé";O’Neil;3b\n'.encode("cp1252"),
        "姓名\t班级\n李明\t三班\n".encode("gb18030"),
        "Koch, Mia\nOkafor, Ben\n".encode("utf-16"),
        b"first name|last name\nMia|Koch\n",
        b"Student,Grade,Teacher,Group,Exit date,Status\nMia Koch,3,Lang,Red,01/02/2099,active\n",
    ]
    return past_checksums(pupils_of(open_it), [*texts, *map(zipped, [oneroster, clever, sds])])


def backups() -> Target:
    from school.backups.reading import Backup, BadBackup

    def read(content: bytes) -> None:
        with suppress(BadBackup):
            backup = Backup(io.BytesIO(content))
            backup.verify()
            for table in backup.tables:
                for _ in backup.rows(table):
                    pass

    newest = max(Path(__file__).parents[1].glob("tests/school/backups/*.backup"))
    return past_checksums(read, [newest.read_bytes()])


TARGETS = {
    "answers": answers,
    "class-lists": class_lists,
    "spreadsheets": spreadsheets,
    "backups": backups,
}


def fuzz(name: str, seconds: int, corpus: str) -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "school.settings"
    watched = ["games", "classrooms", "school"]
    with atheris.instrument_imports(include=watched, enable_loader_override=False):
        django.setup()
        one, seeds = TARGETS[name]()
    for number, seed in enumerate(seeds):
        Path(corpus, str(number)).write_bytes(seed)
    limits = [f"-max_total_time={seconds}", "-timeout=20", "-rss_limit_mb=1500", "-seed=1"]
    atheris.Setup([name, corpus, *limits, f"-artifact_prefix=fuzz-{name}-"], one)
    atheris.Fuzz()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("target", nargs="?", choices=TARGETS)
    parser.add_argument("--seconds", type=int, default=60)
    parser.add_argument("--corpus", help=argparse.SUPPRESS)
    chosen = parser.parse_args()
    if chosen.corpus:
        return fuzz(chosen.target, chosen.seconds, chosen.corpus)
    found = False
    for name in [chosen.target] if chosen.target else TARGETS:
        # The fuzzer ends its process without tidying up.
        with tempfile.TemporaryDirectory() as corpus:
            command = [
                "-m",
                "bench.fuzz",
                name,
                f"--seconds={chosen.seconds}",
                f"--corpus={corpus}",
            ]
            done = subprocess.run(
                [sys.executable, *command], capture_output=True, text=True, errors="replace"
            )
        lines = (done.stdout[-3000:] + done.stderr).splitlines()
        print(
            f"{name}:", "\n".join(lines[-50:]) if done.returncode else f"nothing found. {lines[-1]}"
        )
        found |= bool(done.returncode)
    sys.exit(found)


if __name__ == "__main__":
    main()
