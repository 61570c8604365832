"""The kept school's next lesson. test_stored_school.py runs this on each copy that it opened.

The tests run in order, since each one changes the school.
"""

import json
import re
from datetime import datetime, timedelta

import pytest
import time_machine
from django.test import Client

from tests.release import KEPT, visitors
from tests.release.visitors import HTMX, words

SCHOOL = json.loads((KEPT / "school.json").read_text())
ROUTES = json.loads((KEPT / "routes.json").read_text())
IDS, PUPILS = SCHOOL["ids"], SCHOOL["pupils"]


@pytest.fixture(scope="module", autouse=True)
def clock():
    visitors.open_site()
    with time_machine.travel(
        datetime.fromisoformat(SCHOOL["made_at"]) + timedelta(minutes=1)
    ) as it:
        yield it


@pytest.fixture(scope="module")
def teacher():
    return visitors.as_teacher()


@pytest.fixture(scope="module")
def mia():
    return visitors.with_cookies(SCHOOL["mias_cookies"])


def tablet_of(name):
    return visitors.with_card(SCHOOL["cards"][name])


def work(tablet, puzzles):
    for puzzle, way in puzzles.items():
        assert tablet.get(f"/puzzle/{puzzle}/", follow=True).status_code == 200
        address = f"/puzzle/{puzzle}/{'answer' if way else 'give-up'}/"
        assert tablet.post(address, {"answer": way or ""}, headers=HTMX).status_code == 200


def grade(teacher, name, drill):
    headings, *rows = visitors.export(teacher, IDS["classroom_id"], "gradebook")
    (row,) = [row for row in rows if any(name in cell for cell in row[:2])]
    return next(cell for heading, cell in zip(headings, row, strict=True) if drill in heading)


def row_of(teacher, uid):
    rows = visitors.records(teacher, PUPILS["Mia"], "uid")
    return next(row for row in rows if row["uid"] == uid)


def versions_played(teacher, name):
    return [move["version"] for move in visitors.records(teacher, PUPILS[name], "by_computer")]


def next_turn(tablet, table, clock):
    """Lets the computer play. Returns the move that the page offers next, and its version."""
    for _ in range(60):
        clock.shift(10)
        tablet.get(f"/table/{table}/poll/", {"stamp": 0}, headers=HTMX)
        page = tablet.get(f"/table/{table}/").text
        versions = re.findall(r"version\W+(?:value\W+)?(\d+)", page)
        if offered := re.search(r'name="move" value="(roll|keep)"', page):
            return offered[1], int(versions[0])
        if f"/table/{table}/give-up/" in page:
            tablet.post(f"/table/{table}/give-up/", {"version": versions[0]}, headers=HTMX)
    raise AssertionError("the pupil's turn never came")


@pytest.mark.parametrize("report", ["gradebook", "operations"])
def test_an_export_shows_what_the_release_showed(teacher, report):
    then = SCHOOL[report]
    now = visitors.export(teacher, IDS["classroom_id"], report)
    assert [row[: len(then[0])] for row in now] == then


def test_the_tickets_are_all_there(teacher):
    assert {n: visitors.tickets(teacher, uid) for n, uid in PUPILS.items()} == SCHOOL["tickets"]


def test_the_tablet_is_still_signed_in(mia):
    home = words(mia.get(f"/agent/{PUPILS['Mia']}/"))
    assert "Mia" in home
    assert "Half done" in home


def test_every_released_route_answers(teacher, mia):
    clients = {"teacher": teacher, "pupil": mia, "stranger": Client()}
    faults = []
    for route, released in ROUTES.items():
        for method in released.keys() - {"who"}:
            then = released[method]
            now = visitors.reply_to(clients[released["who"]], method, visitors.filled(route, IDS))
            # A page may come at once or by a redirect.
            if now != then and now not in (200, 204, 302):
                faults.append((method, route, then, now))
    assert faults == []


def test_the_class_code_and_the_pictures_still_let_a_pupil_in():
    tablet = Client()
    tablet.post("/join/", {"code": SCHOOL["class_code"]})
    tablet.post(f"/who/{PUPILS['Emre']}/", {"secret": SCHOOL["emres_pictures"]})
    assert "Emre" in words(tablet.get(f"/agent/{PUPILS['Emre']}/"))


def test_the_warm_up_keeps_its_ways_and_takes_more(teacher, mia):
    for way in ("6-2", "8/2"):
        form = {"roll": SCHOOL["warm_up"], "answer": way}
        mia.post(f"/agent/{PUPILS['Mia']}/warm-up/send/", form, headers=HTMX)
    sent = visitors.records(teacher, PUPILS["Mia"], "gist")
    assert [way["line"] for way in sent] == ["6 − 2", "8 ÷ 2"]


def test_the_half_done_drill_ends_with_its_slip_and_its_hint_counted(teacher, mia):
    work(mia, SCHOOL["half_done"])
    assert grade(teacher, "Mia", "Half done") == "90"
    assert mia.get(f"/run/{IDS['run_id']}/").status_code == 200


def test_the_mission_in_progress_is_mastered(teacher, mia):
    work(mia, SCHOOL["mission"]["to_do"])
    run = row_of(teacher, SCHOOL["mission"]["run"])
    assert run["finished_at"]
    assert run["flawless"] >= run["goal"] > 0
    assert mia.get(f"/agent/{PUPILS['Mia']}/map/").status_code == 200


def test_practice_that_adapts_goes_on(teacher, mia):
    work(mia, SCHOOL["adaptive"]["to_do"])
    assert mia.get(f"/run/{SCHOOL['adaptive']['run']}/", follow=True).status_code == 200
    assert row_of(teacher, SCHOOL["adaptive"]["run"])["points"] == 10


def test_each_kind_of_question_is_answered(teacher):
    zoe = tablet_of("Zoé")
    for drill, puzzles in SCHOOL["kinds"].items():
        work(zoe, puzzles)
        assert grade(teacher, "Zoé", drill) == "100", drill


def test_a_drill_that_nobody_had_begun_is_dealt(teacher):
    address = f"/agent/{PUPILS['Emre']}/drill/{SCHOOL['own_facts']}/"
    assert tablet_of("Emre").post(address, follow=True).status_code == 200
    assert len(visitors.records(teacher, PUPILS["Emre"], "code")) == 3


def test_secret_code_goes_on(teacher, mia, clock):
    table, version, way = SCHOOL["secret_code"].values()
    mia.post(f"/table/{table}/crack/", {"version": version, "answer": way}, headers=HTMX)
    assert versions_played(teacher, "Mia")[-1] == version
    move, later = next_turn(mia, table, clock)
    mia.post(f"/table/{table}/move/", {"version": later, "move": move}, headers=HTMX)
    assert versions_played(teacher, "Mia")[-1] == later > version


def test_wuerfelhelden_goes_on(teacher, clock):
    ben, (table, version) = tablet_of("Ben"), SCHOOL["wuerfelhelden"].values()
    played = []
    # A gap between the pupil's moves is the computer's turn.
    while not played or played[-1] - version < len(played):
        move, now = next_turn(ben, table, clock)
        ben.post(f"/table/{table}/move/", {"version": now, "move": move}, headers=HTMX)
        assert now not in played
        played.append(now)
    assert played[0] == version
    assert versions_played(teacher, "Ben")[-len(played) :] == played


def test_a_ticket_buys_a_game(teacher, mia):
    before = visitors.tickets(teacher, PUPILS["Mia"])
    mia.post(f"/table/{IDS['table_id']}/leave/{PUPILS['Mia']}/")
    form = {"occasion": IDS["run_id"], "computers": 1, "level": "easy"}
    assert "/table/" in mia.post(f"/agent/{PUPILS['Mia']}/play/?game=wuerfelhelden", form).url
    assert visitors.tickets(teacher, PUPILS["Mia"]) == before - 1
