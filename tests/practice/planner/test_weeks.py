from practice.planner.weeks import plan_of
from tests.practice.homework.work import MONDAY, day, set_goal
from tests.practice.planner.work import holiday, mission
from tests.practice.set_work.work import later


def weeks_with(work, since=None):
    rows = plan_of(work.classroom, since).rows
    held = [row for row in rows if work in [item.column.task for item in row.items]]
    return [(row.first - MONDAY).days // 7 for row in held]


def test_homework_is_in_each_of_its_weeks(classroom):
    holiday(classroom, 14, 18)
    endless, short = set_goal(classroom), set_goal(classroom, due=11)
    assert (weeks_with(endless), weeks_with(short)) == ([0, 1, 3], [0, 1])
    assert weeks_with(endless, since=day(7)) == [1, 3]
    with later(28):
        assert (weeks_with(endless), weeks_with(short)) == ([4, 5, 6, 7], [])


def test_a_week_takes_in_its_weekend_if_today_or_work_falls_there(classroom):
    mission(classroom, 13)
    assert [row.last for row in plan_of(classroom, None).rows[:3]] == [day(4), day(13), day(18)]
    with later(5):
        assert plan_of(classroom, None).rows[0].last == day(6)
