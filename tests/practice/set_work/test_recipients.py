"""Who has work, at which level, as pupils move."""

import random

from django.utils import timezone

from classrooms.enrolment import add_pupils, move_pupils
from classrooms.groups import put_in_group
from classrooms.names import Name
from practice.assignments.changing import change_dates, change_recipients
from practice.assignments.recipients import Audience, levels_of, record_recipients
from practice.assignments.setting import Dates, set_work
from practice.assignments.tasks import MissionTask
from practice.drills.starting import start_drill
from practice.models.assignments import State, drills_for, levels_for
from school.nightly import run_if_due
from tests.practice.set_work.work import TASKS, a_mission, day, later, subjects


def test_planned_work_follows_the_groups_and_open_work_stays(classroom, owls, mia, ben, settings):
    settings.BACKUP_DAYS = 0
    work = a_mission(classroom, levels={owls: MissionTask("add")}, dates=Dates(day(1)))
    owls.pupils.set([ben])
    with later(1):
        assert (subjects(mia), subjects(ben)) == (["divide"], ["add"])
        run_if_due(now=timezone.now())
        owls.pupils.set([mia])
        assert (subjects(mia), subjects(ben)) == (["divide"], ["add"])
        owls.delete()
        assert levels_of([ben], [work])[work.pk, ben.pk].group_name == "Owls"


def test_a_pupil_who_moves_class_stays_on_record(classroom, other_classroom, owls, mia, ben):
    work = a_mission(classroom, levels={owls: MissionTask("add")})
    move_pupils(pupils=[mia], to=other_classroom)
    change_recipients(assignment=work, audience=Audience(pupils=[ben]))
    assert subjects(mia) == []
    assert levels_of([mia], [work])[work.pk, mia.pk].subject == "add"


def test_a_newcomer_to_a_group_gets_only_what_is_not_yet_due(classroom, owls, ben):
    for key, due_in in (("add", 1), ("divide", 5)):
        a_mission(classroom, key, audience=Audience([owls]), dates=Dates(due_on=day(due_in)))
    with later(2):
        record_recipients(classroom=classroom)
        owls.pupils.add(ben)
        assert subjects(ben) == ["divide"]


def test_work_for_a_deleted_group_does_not_go_to_the_class(classroom, owls, mia, ben):
    a_mission(classroom, audience=Audience([owls]), dates=Dates(day(1)))
    owls.delete()
    with later(1):
        assert subjects(mia) == subjects(ben) == []


def test_whoever_has_begun_keeps_their_drill(classroom, owls, ben):
    work = set_work(classroom=classroom, task=TASKS["drill"], levels={owls: TASKS["drill"]})
    [new] = add_pupils(classroom=classroom, names=[Name("Noor")])
    begun = [start_drill(pupil=p, drill=drills_for(p).get()).drill for p in (ben, new)]
    owls.pupils.add(ben, new)
    assert drills_for(new).get() == begun[1]
    change_recipients(assignment=work, audience=Audience(pupils=[new]))
    assert not drills_for(ben)
    change_recipients(assignment=work, audience=Audience([owls]))
    assert [drills_for(p).get() for p in (ben, new)] == begun


def test_the_rule_for_one_pupil_agrees_with_that_for_a_class(classroom):
    rng, pupils = random.Random(1), list(classroom.pupils.all())
    groups = [put_in_group(classroom=classroom, name=name, pupils=pupils[:1]) for name in "ABC"]

    def audience():
        some = [Audience(rng.sample(groups, 2)), Audience(pupils=rng.sample(pupils, 2))]
        return rng.choice([Audience(), *some])

    def dates():
        return Dates(day(rng.randrange(3)), day(rng.randrange(2, 5)))

    seen = set()
    for today in range(8):
        with later(today):
            levels = {group: MissionTask("add") for group in rng.sample(groups, 2)}
            a_mission(classroom, levels=levels, audience=audience(), dates=dates())
            if rng.random() < 0.5:
                record_recipients(classroom=classroom)
            pupils += add_pupils(classroom=classroom, names=[Name(f"New {today}")])
            rng.choice(groups).pupils.set(rng.sample(pupils, 3))
            change_recipients(
                assignment=rng.choice(classroom.assignments.all()), audience=audience()
            )
            change_dates(assignment=rng.choice(classroom.assignments.all()), dates=dates())
            work = [each for each in classroom.assignments.all() if each.state is State.OPEN]
            one_by_one = {(v.assignment_id, p.pk): v for p in pupils for v in levels_for(p)}
            assert levels_of(pupils, work) == one_by_one
            seen |= {level.group_name for level in one_by_one.values()}
    assert len(seen) > 2
