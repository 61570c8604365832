"""The child's week, the teacher's calendar, the grade and the letter."""

import re
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from classrooms.cards import Address
from classrooms.groups import put_in_group
from classrooms.models import Pupil, School
from practice.assignments.changing import withdraw
from practice.assignments.holidays import DaysOff
from practice.assignments.recipients import Audience
from practice.assignments.setting import repeat_weekly
from practice.assignments.tasks import MinutesTask
from practice.homework.weeks import weeks_of
from practice.models.assignments import Assignment
from practice.set_work.grades import columns_for
from tests.cast import signed_in, tablet_with
from tests.practice.homework.work import MONDAY, day, set_goal, worked


def wait(clock, days):
    clock.shift(timedelta(days=days))


def own_week(pupil):
    page = tablet_with(pupil).get(reverse("practice:home", args=[pupil.uid])).text
    found = re.search(r'<section class="week-goal.*?</section>', page, re.DOTALL)
    return found and " ".join(re.sub("<.*?>", " ", found[0]).split())


def grades(goal, *pupils):
    goal = Assignment.objects.get(pk=goal.pk)
    return [grade.percent for grade in columns_for(pupils, [goal])[0].grades]


def get(teacher, page, classroom, **query):
    return signed_in(teacher).get(reverse(f"practice:{page}", args=[classroom.uid]), query)


@pytest.mark.parametrize(
    ("due", "lengths"),
    [(0, [1]), (4, [5]), (7, [8]), (9, [10]), (10, [7, 4]), (14, [7, 8]), (None, [7, 7, 7])],
)
def test_a_goal_is_cut_into_weeks(classroom, due, lengths):
    weeks = weeks_of(set_goal(classroom, due=due), day(20), DaysOff())
    assert [len(week.days) for week in weeks] == lengths
    assert [one for week in weeks for one in week.days] == list(map(day, range(sum(lengths))))


def test_a_child_collects_stars(clock, classroom, mia):
    assert own_week(mia) is None
    set_goal(classroom)
    assert own_week(mia) == "Homework · 10 minutes on 3 days a week You can get a star today. ☆☆☆"
    worked(mia, 0, minutes=9.9)
    assert own_week(mia).endswith("Today: 9 of 10 minutes ☆☆☆")
    worked(mia, 0, minutes=30)
    assert own_week(mia).endswith("You got today’s star! ★☆☆")
    worked(mia, 3, 6)
    wait(clock, 6)
    assert own_week(mia).endswith("You did it this week! ★★★")


def test_no_missed_day_or_week_ever_shows_to_the_child(clock, classroom, mia, ben):
    set_goal(classroom, due=13)
    at_first = own_week(mia)
    worked(ben, 0, 1, 2)
    for days in (6, 1):
        wait(clock, days)
        assert own_week(mia) == at_first
    assert own_week(ben) == at_first
    wait(clock, 7)
    assert own_week(mia) is None


def test_the_calendar_shows_each_pupils_days_at_their_own_level(
    clock, teacher, classroom, mia, ben
):
    group = put_in_group(classroom=classroom, name="Owls", pupils=[ben])
    set_goal(classroom, levels={group: MinutesTask(5, 3)})
    for pupil in (mia, ben):
        worked(pupil, 0, 2, 6, minutes=6)
    worked(mia, 1, 7, minutes=12)
    wait(clock, 8)
    now = get(teacher, "homework", classroom, week="nonsense").context["calendar"]
    assert ([sheet.week.first for sheet in now.sheets], now.later) == ([day(7)], None)
    before = get(teacher, "homework", classroom, week=now.earlier)
    rows = {row.pupil: row for row in before.context["calendar"].sheets[0].rows}
    assert [minutes for _, minutes, _ in rows[mia].calendar] == [6, 12, 6, 0, 0, 0, 6]
    assert (rows[mia].days_reached, rows[ben].days_reached) == ([day(1)], [MONDAY, day(2), day(6)])
    assert "Goal reached: 1 of 4" in before.text
    assert (
        "Goal reached: 1 of 1"
        in get(teacher, "homework", classroom, week=MONDAY, group=group.uid).text
    )


def test_the_grade_is_the_share_of_days_in_weeks_that_are_over_or_met(
    clock, teacher, classroom, mia, ben
):
    goal = set_goal(classroom, due=13)
    worked(mia, 0, 1, 2, 3, 4)
    worked(ben, 0)
    wait(clock, 5)
    assert grades(goal, mia, ben) == [100, None]
    wait(clock, 2)
    assert grades(goal, mia, ben) == [100, 33]
    worked(ben, 14, 15)
    wait(clock, 30)
    assert grades(goal, mia, ben) == [50, 17]
    page = get(teacher, "gradebook", classroom).text
    assert "17%" in page
    assert 'warning">late' not in page


@pytest.mark.parametrize("end", ["withdrawn", "archived_at", "year_began_at"])
def test_weeks_in_which_pupils_had_no_goal_are_not_held_against_them(clock, classroom, mia, end):
    goal = set_goal(classroom)
    worked(mia, 0, 1, 2)
    wait(clock, 9)
    if end == "withdrawn":
        withdraw(assignment=goal)
    else:
        setattr(classroom, end, timezone.now())
        classroom.save()
    wait(clock, 200)
    assert grades(goal, mia) == [100]


def test_a_newcomer_is_not_marked_for_the_weeks_before(clock, classroom, mia):
    goal = set_goal(classroom)
    mia.joined_on = day(9)
    mia.save()
    worked(mia, 14, 15)
    wait(clock, 21)
    assert grades(goal, mia) == [67]


def test_a_goal_without_dates_that_repeats_is_one_week_each_time(clock, classroom, mia):
    first = set_goal(classroom)
    goals = [first, *repeat_weekly(assignment=first, weeks=2)]
    worked(mia, 0, 7, 8, 14, 15, 16)
    wait(clock, 21)
    assert [grades(goal, mia) for goal in goals] == [[33], [67], [100]]
    assert [column.finished for column in columns_for([mia], goals)] == [0, 0, 1]
    assert own_week(mia) is None


def test_each_letter_has_its_childs_own_card_goal_and_language(teacher, classroom, mia, ben):
    assert "set that first" in get(teacher, "letters_home", classroom).text
    School(pk=1, address="https://maths.school.example").save()
    Pupil.objects.filter(pk=ben.pk).update(language="fr")
    set_goal(classroom, audience=Audience(pupils=[mia]))
    set_goal(classroom, 5, 1, opens=7, audience=Audience(pupils=[ben]))
    top, for_ben, for_mia = get(teacher, "letters_home", classroom).text.split('class="sheet ')
    assert "will not work from home" not in top
    assert "10 minutes on 3 days a week" in for_mia
    assert "5 minutes, 1 jour par semaine" in for_ben
    assert "starts every Monday." in for_mia
    assert "8 mars 2027" in for_ben
    for letter, own, other in ((for_mia, mia, ben), (for_ben, ben, mia)):
        assert re.search(rf"https://maths\.school\.example/\S+#{own.card.hex}", letter)
        assert other.first_name not in letter


@pytest.mark.parametrize(
    ("host", "only_at_school"),
    [
        *((host, True) for host in ("localhost:8000", "192.168.1.5", "maths", "maths.local")),
        ("[fd00::1]", True),
        ("maths.school.example", False),
    ],
)
def test_an_address_that_homes_cannot_reach_is_known(host, only_at_school):
    assert Address(f"http://{host}").only_at_school == only_at_school


@pytest.mark.parametrize("page", ["homework", "letters_home", "gradebook"])
def test_more_pupils_and_weeks_take_no_more_queries(clock, teacher, classroom, mia, page):
    def queries():
        client, url = signed_in(teacher), reverse(f"practice:{page}", args=[classroom.uid])
        client.get(url)
        with CaptureQueriesContext(connection) as made:
            assert client.get(url).status_code == 200
        return len(made)

    repeat_weekly(assignment=set_goal(classroom, due=6), weeks=5)
    worked(mia, 0)
    few = queries()
    for number in range(10):
        pupil = Pupil.objects.create(classroom=classroom, name=f"N{number}", first_name="N")
        worked(pupil, 0, 8, 29)
    wait(clock, 29)
    assert queries() == few
