import pytest

from classrooms.models import YEAR_LEVELS
from practice.course.missions import MISSIONS
from practice.play.offers import lesson_offer
from practice.terms.ready_made import term_for

TEACHES = {"add": "+", "subtract": "-", "multiply": "*", "divide": "/"}
every_level = pytest.mark.parametrize("level", YEAR_LEVELS)


def missions_in(weeks):
    return [week.mission.key for week in weeks if week.mission]


def taught_by(level, week):
    lower = [each for one in YEAR_LEVELS if one < level for each in term_for(one)]
    return missions_in([*lower, *term_for(level)[: week.number]])


@every_level
def test_a_term_is_twelve_weeks_of_work_with_a_check_at_each_end(level):
    term = term_for(level)
    assert [week.number for week in term] == list(range(1, 13))
    assert [week.check for week in term] == ["course", *[None] * 10, "course"]
    assert all(week.mission or week.drill or week.game for week in term[1:-1])
    assert not any(week.drill and week.game for week in term)
    assert len(set(missions_in(term))) == len(missions_in(term))


@every_level
def test_a_mission_fits_the_age_and_comes_after_all_that_it_builds_on(level):
    term = term_for(level)
    for week in (week for week in term if week.mission):
        # The youngest class turns seven during the year.
        assert week.mission.age <= max(level + 5, 7)
        assert set(week.mission.needs) <= set(taught_by(level, week)), week.mission.key
        assert set(week.mission.needs).isdisjoint(missions_in(term[week.number :])), week


def test_each_mission_is_in_the_term_for_its_age():
    for key, mission in MISSIONS.items():
        assert key in missions_in(term_for(mission.age - 5))


@every_level
def test_drills_and_games_keep_to_what_has_been_taught(level):
    for week in term_for(level):
        taught = taught_by(level, week)
        known = {TEACHES[key] for key in taught if key in TEACHES}
        if week.drill:
            assert week.drill.mix.operations <= known, week.number
            assert week.drill.key not in MISSIONS or week.drill.key in taught, week.number
        if week.game:
            assert set(week.game.operations) <= known, week.number
            assert not lesson_offer().game.objection(week.game)
