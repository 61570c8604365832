"""The terms of the simulated year can fail. tests/practice/test_simulate.py runs the year."""

from practice.simulation.school_days import Log
from practice.simulation.year import is_stranded, runs_out, stalls


def days(count, chance=0.7, seconds=600, **log):
    return [Log([(chance, seconds)], **log)] * count


def test_six_weeks_without_a_mission_strand_a_pupil_who_could_do_one():
    assert is_stranded(days(30, best_chance=0.8))
    assert not is_stranded(days(29, best_chance=0.8) + days(1, mastered=1, best_chance=0.8))
    assert not is_stranded(days(30, best_chance=0.3))
    assert stalls(days(30, best_chance=0.3))
    assert is_stranded(days(1, seconds=2000))


def test_four_weeks_of_mostly_easy_or_hard_work_is_running_out():
    assert runs_out(days(50) + days(11, chance=0.95) + days(9))
    assert runs_out(days(20, chance=0.2))
    assert not runs_out(days(50) + days(9, chance=0.95) + days(11))
