"""Two pupils on one tablet."""

import pytest
from django.urls import reverse

from classrooms.enrolment import add_pupils
from classrooms.names import Name
from games.arithmetic.calculation import ALL
from practice.assignments.changing import withdraw
from practice.course.missions import MISSIONS
from practice.course.plans import change_plan
from practice.course.practise import current_puzzle, start_adaptive
from practice.course.progress import start_mission
from practice.drills.assigning import set_drill
from practice.drills.presets import PRESETS
from practice.drills.starting import start_drill, start_practice
from practice.models import Run
from tests.cast import tablet_with
from tests.pages import unmarked
from tests.practice.course.work import crack, finish


@pytest.fixture
def pass_on(mia, ben):
    tablet = tablet_with(mia, ben)
    return lambda run: tablet.post(reverse("practice:pass_tablet", args=[run.uid])).url


def page_of(run):
    return reverse("practice:run", args=[run.uid])


def drill_for(classroom, *chosen):
    return set_drill(classroom=classroom, title="A", mix=PRESETS["times"].mix, chosen=chosen)


@pytest.mark.parametrize(
    "start",
    [
        lambda pupil: start_adaptive(pupil=pupil),
        lambda pupil: start_practice(pupil=pupil, preset="times"),
        lambda pupil: start_drill(pupil=pupil, drill=drill_for(pupil.classroom)),
    ],
)
def test_partners_take_turns_at_runs_of_their_own_and_come_to_an_end(mia, ben, pass_on, start):
    mias = start(mia)
    crack(current_puzzle(mias))
    assert pass_on(mias) == page_of(bens := ben.runs.get())
    assert (bens.adaptive, bens.preset, bens.drill) == (mias.adaptive, mias.preset, mias.drill)
    assert (bens.done, pass_on(bens)) == (0, page_of(mias))
    finish(mias)
    assert pass_on(mias) == page_of(bens)
    assert pass_on(bens) == page_of(bens)
    assert Run.objects.count() == 2


def test_each_partner_does_their_own_mission_and_sees_its_example_first(mia, ben, pass_on):
    finish(start_mission(pupil=mia, mission=MISSIONS["add"]))
    mias = start_mission(pupil=mia, mission=MISSIONS["subtract"])
    assert pass_on(mias) == reverse("practice:mission", args=[ben.uid, "bonds"])
    bens = start_mission(pupil=ben, mission=MISSIONS["add"])
    assert (pass_on(bens), pass_on(mias)) == (page_of(mias), page_of(bens))


def test_a_partner_is_not_let_into_work_that_is_not_theirs_to_do(classroom, mia, ben, pass_on):
    mias = start_drill(pupil=mia, drill=drill_for(classroom, mia))
    withdraw(assignment=start_drill(pupil=ben, drill=drill_for(classroom)).drill.assignment)
    assert pass_on(mias) == page_of(mias)
    start_mission(pupil=ben, mission=MISSIONS["add"])
    change_plan(classroom=classroom, doors={"add": "locked"}, target=75, operations=ALL)
    assert pass_on(mias) == page_of(mias)
    own = start_adaptive(pupil=ben)
    assert pass_on(mias) == page_of(own)


def test_the_tablet_is_not_passed_to_a_partner_who_has_finished(classroom, mia, ben):
    tablet, drill = tablet_with(mia, ben), drill_for(classroom)
    mias, bens = (start_drill(pupil=pupil, drill=drill) for pupil in (mia, ben))

    def skip():
        return tablet.post(reverse("practice:give_up", args=[current_puzzle(mias).uid])).text

    assert "Pass to Ben" in unmarked(skip())
    finish(bens)
    assert "Pass to" not in (over := skip())
    assert str(current_puzzle(mias).uid) in over


def test_the_turn_skips_a_finished_partner_for_one_who_is_not(classroom, mia, ben):
    [cem] = add_pupils(classroom=classroom, names=[Name("Cem")])
    mias = start_drill(pupil=mia, drill=(drill := drill_for(classroom)))
    finish(start_drill(pupil=ben, drill=drill))
    passed = tablet_with(mia, ben, cem).post(reverse("practice:pass_tablet", args=[mias.uid]))
    assert passed.url == page_of(cem.runs.get())


def test_when_a_partner_signs_in_elsewhere_the_remaining_pupil_goes_on(classroom, mia, ben):
    tablet, drill = tablet_with(mia, ben), drill_for(classroom)
    mias, bens = (start_drill(pupil=pupil, drill=drill) for pupil in (mia, ben))
    tablet_with(ben)
    assert tablet.post(reverse("practice:pass_tablet", args=[mias.uid])).url == page_of(mias)
    for stale in (
        tablet.post(reverse("practice:pass_tablet", args=[bens.uid])),
        tablet.get(reverse("practice:puzzle", args=[current_puzzle(bens).uid])),
        tablet.get(reverse("practice:home", args=[ben.uid])),
    ):
        assert "Your turn, Mia!" in unmarked(stale.text)
        assert "Ben" not in stale.text
