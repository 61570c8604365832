"""Wrote the files in 0.1.0/. It runs only on that release's code, whose modules it imports.

Copy tests/release/ into a checkout of commit b365bac, and there run
`python -m tests.release.make`. All people in it are made up.
"""

import gzip
import json
import os
import re
import sqlite3
import subprocess
import tempfile
from contextlib import closing
from dataclasses import asdict
from datetime import timedelta
from pathlib import Path
from uuid import uuid4

from tests.release import KEPT, surface, visitors
from tests.stage import services
from tests.stage.site import secretcode


def way_for(dice, code, operations, must_use=None):
    from games.arithmetic.printer import show
    from games.arithmetic.solver import solve

    way = solve(dice, code, operations=operations, must_use=must_use)
    return way and show(way.calculation)


def to_do(run):
    """The open puzzles, each with its answer, or None where "it cannot be cracked" is right."""
    return {
        str(one.uid): way_for(one.dice, one.code, one.operations, one.demanded)
        for one in run.puzzles.filter(outcome="")
    }


def work(tablet, run, count=None):
    for puzzle, way in list(to_do(run).items())[:count]:
        tablet.post(f"/puzzle/{puzzle}/{'answer' if way else 'give-up'}/", {"answer": way or ""})


def game_under_way(pupil, game, ready):
    """Against the computer, some moves in, at a turn of the pupil's for which `ready` holds."""
    import random

    from games.tables.catalogue import game_named, state_of, turn_at
    from practice.play.moves import catch_up, make_move
    from tests.tables import hurry, seated

    rules = game_named(game)
    level = next(iter(rules.levels))
    table = seated(pupil, level, game=game)
    while not (table.version > 6 and turn_at(table) == 0 and ready(state_of(table))):
        if turn_at(table) == 0:
            move = rules.computer_move(state_of(table), level, random.Random())
            make_move(table=table, seat=table.seats.first(), version=table.version, move=move)
        else:
            hurry(table)
            table.refresh_from_db()
            catch_up(table=table)
        table.refresh_from_db()
        assert table.is_open
    return table, state_of(table)


def fill():
    from django.utils import timezone

    from classrooms.cards import Address, Card
    from classrooms.enrolment import create_classroom
    from classrooms.names import Name
    from classrooms.teachers import create_teacher, invite
    from games.arithmetic.calculation import ALL
    from games.tables.options import Options
    from practice.course.progress import next_mission, start_mission
    from practice.drills.presets import OWN_FACTS, PRESETS
    from practice.drills.runs import current_puzzle, start_adaptive, start_drill
    from practice.drills.setting import set_drill
    from practice.models.warm_ups import WarmUp
    from practice.rewards.ledger import grant_tickets
    from practice.warm_up.leading import start_warm_up
    from tests.cast import tablet_with

    teacher = create_teacher(**visitors.TEACHER, is_admin=True)
    colleague = create_teacher(name="Mr Otto (made up)", password="another night")
    names = [Name("Mia", "Koch"), Name("Ben", "Okafor"), Name("Zoé", "李"), Name("Emre")]
    classroom = create_classroom(teacher=teacher, name="3b (made up)", names=names)
    mia, ben, zoe, emre = classroom.pupils.order_by("id")
    tablet, bens, zoes = tablet_with(mia), tablet_with(ben), tablet_with(zoe)

    def drill(title, preset, length, **more):
        return set_drill(classroom=classroom, title=title, mix=preset.mix, length=length, **more)

    finished = drill("Finished", PRESETS["times"], 4)
    work(tablet, start_drill(pupil=mia, drill=finished))
    run = start_drill(pupil=ben, drill=finished)
    bens.post(f"/puzzle/{current_puzzle(run).uid}/give-up/")
    work(bens, run)

    half = drill("Half done", PRESETS["plus-minus"], 4, due_on=timezone.localdate() + timedelta(3))
    half_run = start_drill(pupil=mia, drill=half)
    work(tablet, half_run, 2)
    puzzle = current_puzzle(half_run)
    first, second, _ = puzzle.dice
    slip = f"{first}+{second}={first + second + 1}"
    tablet.post(f"/puzzle/{puzzle.uid}/answer/", {"answer": slip, "tapped": 1})
    tablet.post(f"/puzzle/{puzzle.uid}/hint/", {"rung": 1})
    puzzle.refresh_from_db()
    assert (puzzle.hints, puzzle.attempts.count()) == (1, 1)

    work(tablet, start_mission(pupil=mia, mission=next_mission(mia).mission))
    mission = start_mission(pupil=mia, mission=next_mission(mia).mission)
    work(tablet, mission, 2)
    assert mia.runs.exclude(mission="").count() == 2
    adaptive = start_adaptive(pupil=mia)
    current_puzzle(adaptive)

    kinds = {}
    for key, preset in PRESETS.items():
        run = start_drill(pupil=zoe, drill=drill(f"Kind {key}", preset, 3))
        work(zoes, run, 1)
        kinds[f"Kind {key}"] = to_do(run)
    own_facts = drill("Own facts", OWN_FACTS, 3, own_facts=True)

    def crack(state):
        ways = (way_for(state.roll, code, ALL) for code in state.codes if code not in state.roll)
        return state.roll and next(filter(None, ways), None)

    grant_tickets(pupils=[mia, ben], count=2, occasion=uuid4())
    museum, state = game_under_way(mia, "secret_code", crack)
    hunt, _ = game_under_way(ben, "wuerfelhelden", lambda state: True)
    set_game = classroom.set_games.create(settings=asdict(Options(short=True)))

    start_warm_up(classroom=classroom, operations="+-*/")
    WarmUp.objects.update(dice=[8, 2, 6], code=4)
    roll = str(WarmUp.objects.get().uid)
    tablet.post(f"/agent/{mia.uid}/warm-up/send/", {"roll": roll, "answer": "6-2"})

    ids = {
        "classroom_id": classroom.uid,
        "teacher_id": colleague.uid,
        "pupil_id": mia.uid,
        "drill_id": half.uid,
        "run_id": half_run.uid,
        "puzzle_id": puzzle.uid,
        "table_id": museum.uid,
        "set_game_id": set_game.uid,
        "token": invite(),
        "preset": "times",
        "mission": mission.mission,
    }
    pupils = {pupil.first_name: pupil for pupil in (mia, ben, zoe, emre)}
    return {
        "made_at": timezone.now().isoformat(),
        "ids": {name: str(value) for name, value in ids.items()},
        "pupils": {name: str(pupil.uid) for name, pupil in pupils.items()},
        "cards": {name: Card(pupil, Address("")).link for name, pupil in pupils.items()},
        "class_code": classroom.code,
        "emres_pictures": emre.pictures,
        "mias_cookies": {name: cookie.value for name, cookie in tablet.cookies.items()},
        "half_done": to_do(half_run),
        "mission": {"run": str(mission.uid), "to_do": to_do(mission)},
        "adaptive": {"run": str(adaptive.uid), "to_do": to_do(adaptive)},
        "kinds": kinds,
        "own_facts": str(own_facts.uid),
        "secret_code": {"table": str(museum.uid), "version": museum.version, "way": crack(state)},
        "wuerfelhelden": {"table": str(hunt.uid), "version": hunt.version},
        "warm_up": roll,
    }


def replies(school, teacher):
    """For each route and each method that it takes, who asks and what comes back."""
    from tests.routes.walk import routes

    found = {}
    for route in routes():
        who = "teacher" if route.rule.name in ("TEACHER", "ADMINISTRATOR") else "pupil"
        if route.rule.name == "ANYONE" and route.name not in (
            "practice:pulse",
            "practice:front_door",
        ):
            who = "stranger"
        cookies = school["mias_cookies"] if who == "pupil" else {}
        client = teacher if who == "teacher" else visitors.with_cookies(cookies)
        pattern = f"/{route.pattern.pattern}"
        address = visitors.filled(pattern, school["ids"])
        both = {method: visitors.reply_to(client, method, address) for method in ("GET", "POST")}
        found[pattern] = {"who": who} | {key: reply for key, reply in both.items() if reply != 405}
    return found


def write(name, data):
    lines = (f" {json.dumps(key)}: {json.dumps(data[key], ensure_ascii=False)}" for key in data)
    (KEPT / name).write_text("{\n" + ",\n".join(lines) + "\n}\n")


def main(folder):
    os.environ |= {"SECRETCODE_DATA": str(folder), "SECRETCODE_TIME_ZONE": "Europe/Berlin"}
    secretcode("migrate", folder=folder).check_returncode()
    visitors.open_site()
    school = fill()
    teacher = visitors.as_teacher()
    school["secret_key"] = (folder / "secret-key").read_text()
    for report in ("gradebook", "operations"):
        school[report] = visitors.export(teacher, school["ids"]["classroom_id"], report)
    school["tickets"] = {n: visitors.tickets(teacher, uid) for n, uid in school["pupils"].items()}

    KEPT.mkdir(exist_ok=True)
    secretcode("backup", KEPT / "school.backup", folder=folder).check_returncode()
    with closing(sqlite3.connect(folder / "secretcode.sqlite3")) as database:
        database.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    write("routes.json", replies(school, teacher))
    stored = (folder / "secretcode.sqlite3").read_bytes()
    (KEPT / "secretcode.sqlite3.gz").write_bytes(gzip.compress(stored))
    with services.Postgres(durable=False) as postgres:
        url = postgres.new_database()
        restoring = ("restore", KEPT / "school.backup")
        secretcode(*restoring, folder=folder / "other", DATABASE_URL=url).check_returncode()
        dumping = [services.postgres_folder() / "pg_dump", "--inserts", "--no-owner", url]
        dump = subprocess.run(dumping, check=True, capture_output=True).stdout
    # Without the lines that only psql understands.
    (KEPT / "postgres.sql.gz").write_bytes(gzip.compress(re.sub(rb"(?m)^\\.*\n", b"", dump)))
    write("school.json", school)
    write("commands.json", surface.commands())
    write("names.json", surface.names())


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        main(Path(name))
