"""What pupils can start, by which routes, and when."""

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from practice.assignments.recipients import Audience
from practice.assignments.setting import Dates, set_work
from practice.assignments.tasks import DrillTask
from practice.drills.presets import PRESETS
from practice.today.agenda import Agenda
from practice.today.planner import Piece
from tests.cast import tablet_with
from tests.practice.reports.work import solves
from tests.practice.set_work.work import TASKS, a_mission, day, later, url


def starts(pupil, work):
    """Whether the form that a page showed while the work was open begins it now."""
    tablet = tablet_with(pupil)
    match work.kind:
        case "drill":
            tablet.post(url("start_drill", pupil, work))
            return pupil.runs.exists()
        case "mission":
            tablet.post(url("mission", pupil, "divide"))
            return pupil.runs.exists()
        case "game":
            form = {"occasion": work.uid, "computers": 1}
            tablet.post(url("play_set_game", pupil, work), form)
            return pupil.seats.exists()
    tablet.post(url("check_door", pupil), {"kind": "tables"})
    return pupil.checks.exists()


@pytest.mark.parametrize("kind", ["drill", "mission", "game", "check"])
def test_work_starts_only_between_its_dates_and_for_its_pupils(kind, classroom, mia, ben):
    dates = Dates(day(1), day(2), day(3))
    work = set_work(
        classroom=classroom, task=TASKS[kind], dates=dates, audience=Audience((), [mia])
    )
    for days, says in ((0, "This opens on"), (4, "This is closed now.")):
        with later(days):
            assert not starts(mia, work)
            assert Agenda(mia).work == []
            assert says in tablet_with(mia).get(url("work_link", work), follow=True).text
    with later(3):
        assert not starts(ben, work)
        assert "do not need" in tablet_with(ben).get(url("work_link", work), follow=True).text
        assert starts(mia, work)


@pytest.mark.parametrize("kind", TASKS)
def test_the_link_leads_through_sign_in_to_the_work_once(kind, classroom, mia):
    work, tablet = set_work(classroom=classroom, task=TASKS[kind]), Client()
    assert tablet.get(url("work_link", work)).url == reverse("classrooms:class_code")
    tablet_with(mia, client=tablet)
    page = tablet.get("/", follow=True)
    assert page.redirect_chain[-1][0] == url("own_work", mia, work)
    go = tablet.post if kind in ("drill", "minutes") else tablet.get
    assert go(page.context["start"], follow=True).status_code == 200
    assert tablet.get("/").url == url("home", mia)


def test_the_link_takes_a_pupil_of_another_class_home(classroom, linh):
    work, tablet = a_mission(classroom), Client()
    tablet.get(url("work_link", work))
    assert tablet_with(linh, client=tablet).get("/").url == url("home", linh)


def test_the_link_asks_who_it_is_on_a_shared_tablet_and_knows_what_is_done(classroom, mia, ben):
    work = set_work(classroom=classroom, task=TASKS["drill"])
    solves(mia, work.drills.get())
    page = tablet_with(mia, ben).get(url("work_link", work), follow=True).text
    assert "You have done this." in page
    assert url("own_work", ben, work) in page


@pytest.mark.parametrize("piece", [Piece.MISSION, Piece.CHECK])
def test_work_holds_up_the_day_only_when_it_is_nearly_due(piece, classroom, mia):
    set_work(classroom=classroom, task=TASKS[piece], dates=Dates(due_on=day(3)))
    assert not Agenda(mia).is_pressing(piece)
    with later(2):
        assert Agenda(mia).is_pressing(piece)


def test_a_ready_made_title_is_in_the_pupils_language(classroom, mia):
    for title in ("Dividing", "Friday’s sums"):
        work = set_work(classroom=classroom, task=DrillTask(title, PRESETS["divide"].mix, 1))
    classroom.pupils.update(language="fr")
    tablet = tablet_with(mia)
    home = tablet.get(url("home", mia)).text
    assert "Diviser" in home
    assert "Dividing" not in home
    assert work.title in home
    puzzle = tablet.post(url("start_drill", mia, classroom.drills.first()), follow=True).text
    assert "Diviser" in puzzle
    assert "Dividing" not in puzzle


def test_more_work_costs_the_home_page_no_more_queries(classroom, owls, mia, as_mia):
    def queries():
        for task in TASKS.values():
            set_work(classroom=classroom, task=task, levels={owls: task})
        with CaptureQueriesContext(connection) as made:
            assert "Owls" not in as_mia.get(url("home", mia)).text
        return len(made)

    assert queries() >= queries()
