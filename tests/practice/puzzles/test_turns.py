"""Two pupils on one tablet."""

import pytest
from django.urls import reverse

from games.arithmetic.calculation import ALL
from practice.course.missions import MISSIONS
from practice.course.plans import change_plan
from practice.course.practise import current_puzzle, start_adaptive
from practice.course.progress import start_mission
from practice.drills.assigning import set_drill, withdraw_drill
from practice.drills.presets import PRESETS
from practice.drills.starting import start_drill, start_practice
from practice.models import Run
from tests.cast import tablet_with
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
    assert pass_on(mias) == reverse("practice:mission", args=[ben.uid, "add"])
    bens = start_mission(pupil=ben, mission=MISSIONS["add"])
    assert (pass_on(bens), pass_on(mias)) == (page_of(mias), page_of(bens))


def test_a_partner_is_not_let_into_work_that_is_not_theirs_to_do(classroom, mia, ben, pass_on):
    mias = start_drill(pupil=mia, drill=drill_for(classroom, mia))
    withdraw_drill(drill=start_drill(pupil=ben, drill=drill_for(classroom)).drill)
    assert pass_on(mias) == page_of(mias)
    start_mission(pupil=ben, mission=MISSIONS["add"])
    change_plan(classroom=classroom, doors={"add": "locked"}, target=75, operations=ALL)
    assert pass_on(mias) == page_of(mias)
    own = start_adaptive(pupil=ben)
    assert pass_on(mias) == page_of(own)
