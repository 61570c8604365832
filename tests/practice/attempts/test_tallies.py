from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, date, datetime, timedelta

import pytest
from django.core.management import call_command
from django.db import connection, transaction
from django.utils import timezone
from hypothesis import given
from hypothesis import strategies as st

from practice.attempts import tallying
from practice.attempts.counting import Counts
from practice.attempts.reading import Scope, WorkKind, counts_of
from practice.attempts.recent import avoided_operations, missed_facts
from practice.attempts.recording import MOST_ATTEMPTS, TALLY_EVERY
from practice.attempts.stretches import LENGTHS, covering, stretch_of
from practice.attempts.tallying import recorded, tally_new_attempts
from practice.models import Attempt
from practice.models.tallies import Tally
from practice.reports.trend import trend
from tests.practice.reports import work
from tests.practice.reports.work import does

DAYS = st.dates(date(2025, 1, 1), date(2026, 6, 1))


def rolls(pupil, *scope, **options):
    return counts_of([pupil], Scope(*scope, **options))[pupil].rolls["rolls"]


def stored():
    fields = ("pupil", "stretch", "in_games")
    return list(Tally.objects.order_by(*fields).values_list(*fields, "rolls", "facts"))


@given(st.none() | DAYS, st.none() | DAYS, DAYS)
def test_stretches_hold_each_day_of_a_period_once_and_no_other(first, last, day):
    stretches = covering(first, last, today=date(2026, 6, 1))
    inside = (first or date.min) <= day <= (last or date.max)
    assert sum(stretches.count(stretch_of(day, length)) for length in LENGTHS) == inside


def test_running_tallies_equal_rebuilt_ones_and_the_attempts_themselves(mia, ben):
    mix = [work.MISSES_7_BY_8, work.DIVIDES, work.FORGETS_BRACKETS, work.GIVES_UP]
    for days_ago in (70, 33, 8, 7, 1, 0):
        does(mia, *mix, days_ago=days_ago, hints=days_ago % 3)
        does(ben, *mix[:2], days_ago=days_ago, source="game")
        tally_new_attempts([mia.pk, ben.pk] if days_ago % 2 else [mia.pk])
    scope = Scope(timezone.localdate() - timedelta(40), timezone.localdate() - timedelta(2))
    expected = Counts()
    for attempt in recorded(scope.of(mia.attempts.all())):
        expected.add_try(attempt.tries)
    assert counts_of([mia, ben], scope)[mia] == expected
    assert expected.rolls["rolls"] == 12

    running = stored()
    Tally.objects.update(rolls={"rolls": 999})
    call_command("rebuild_tallies")
    assert stored() == running


@pytest.mark.parametrize("meanwhile", ["answer", "answer and tally", "delete"])
def test_a_rebuild_counts_without_a_lock_and_misses_no_change(
    transactional_db, mia, monkeypatch, meanwhile
):
    does(mia, work.ADDS, work.DIVIDES)
    summed = tallying._summed

    def interrupted(*arguments, **named):
        monkeypatch.undo()
        assert not connection.in_atomic_block
        if meanwhile == "delete":
            mia.attempts.last().delete()
        else:
            does(mia, work.ADDS)
        if meanwhile == "answer and tally":
            tally_new_attempts([mia.pk])
        return summed(*arguments, **named)

    monkeypatch.setattr(tallying, "_summed", interrupted)
    tallying.rebuild(pupil=mia)
    assert rolls(mia) == (1 if meanwhile == "delete" else 3)


def test_a_roll_tallied_halfway_still_counts_once(mia):
    does(mia, work.MISSES_7_BY_8)
    second = Attempt.objects.last()
    Attempt.objects.filter(pk=second.pk).delete()
    tally_new_attempts([mia.pk])
    second.save()
    assert counts_of([mia])[mia] == work.counted(work.MISSES_7_BY_8)


def test_an_attempt_that_commits_late_with_a_lower_id_is_tallied(mia):
    does(mia, work.ADDS, work.ADDS)
    first = Attempt.objects.first()
    Attempt.objects.filter(pk=first.pk).delete()
    assert rolls(mia) == 1
    first.save()
    assert rolls(mia) == 2


def test_reports_show_drills_games_or_both(mia):
    does(mia, work.ADDS, source="drill")
    does(mia, work.ADDS, source="practice")
    does(mia, work.ADDS, source="game")
    assert {each: rolls(mia, work=each) for each in WorkKind} == {
        "both": 3,
        "drills": 2,
        "games": 1,
    }


def test_reports_show_one_drill(mia, classroom):
    drill = work.a_drill(classroom)
    work.solves(mia, drill)
    does(mia, work.ADDS)
    assert rolls(mia, drill=drill) == 2


@pytest.mark.parametrize(
    ("day", "begins", "hours"),
    [
        (date(2025, 3, 30), datetime(2025, 3, 29, 23, tzinfo=UTC), 23),
        (date(2025, 10, 26), datetime(2025, 10, 25, 22, tzinfo=UTC), 25),
    ],
)
def test_a_day_is_the_schools_when_the_clocks_change(mia, day, begins, hours):
    ends, second = begins + timedelta(hours=hours), timedelta(seconds=1)
    for at in (begins - second, begins, ends - second, ends):
        does(mia, work.ADDS, at=at)
    assert rolls(mia, day, day) == Scope(day, day).of(mia.attempts.all()).count() == 2


def test_use_over_time_keeps_to_the_dates_and_leaves_gaps_for_too_few_rolls(mia):
    monday = datetime(2025, 9, 1, 9, tzinfo=UTC)
    does(mia, *[work.ADDS] * 3, at=monday)
    does(mia, *[work.SHUNS_DIVISION] * 5, at=monday + timedelta(2))
    does(mia, work.ADDS, at=monday + timedelta(7))
    does(mia, *[work.DIVIDES] * 5, at=monday + timedelta(15))
    does(mia, work.ADDS, at=monday + timedelta(18))
    weeks = trend([mia], Scope(date(2025, 9, 2), date(2025, 9, 18)))
    assert [period.rolls for period in weeks.periods] == [5, 1, 5]
    assert [period.uses[3].percent for period in weeks.periods] == [0, None, 100]
    assert weeks.charts[3][1].path == "M44 130M284 10"


def test_the_same_answer_again_and_endless_wrong_ones_add_nothing(mia):
    does(mia, ([3, 4], 7, "3 - 4", "3  -  4"))
    assert mia.attempts.count() == 1
    does(mia, ([3, 4], 7, *(f"3+4={n}" for n in range(8, 50)), "3+4"))
    assert mia.attempts.count() == 1 + MOST_ATTEMPTS + 1


def test_recording_is_one_read_and_one_write(mia, django_assert_num_queries):
    with django_assert_num_queries(2):
        does(mia, work.ADDS)


def test_answers_tally_themselves_now_and_then(mia, django_capture_on_commit_callbacks):
    with django_capture_on_commit_callbacks(execute=True):
        does(mia, *[work.ADDS] * TALLY_EVERY)
    assert not mia.attempts.filter(tallied=False).exists()


def test_the_latest_work_names_missed_facts_and_avoided_operations(mia):
    work.avoids_division(mia)
    does(mia, work.MISSES_7_BY_8)
    assert list(map(str, missed_facts(mia))) == ["8/2", "7*8"]
    assert avoided_operations(mia) == {"/"}
    assert avoided_operations(mia, before=timezone.now() - timedelta(1)) == set()


def test_answering_and_tallying_at_once_lose_nothing_and_count_nothing_twice(transactional_db, mia):
    def answer_and_tally(_):
        try:
            for _ in range(12):
                with transaction.atomic():
                    does(mia, work.MISSES_7_BY_8)
                tally_new_attempts([mia.pk])
        finally:
            connection.close()

    with ThreadPoolExecutor(5) as threads:
        list(threads.map(answer_and_tally, range(5)))
    assert counts_of([mia])[mia] == work.counted(*[work.MISSES_7_BY_8] * 60)


def test_a_long_backlog_is_tallied_pupil_by_pupil_to_the_same_totals(mia, ben, monkeypatch):
    for pupil in (mia, ben):
        does(pupil, work.MISSES_7_BY_8, work.ADDS)
    at_once = counts_of([mia, ben])
    for tally_again in (lambda: counts_of([mia, ben]), tallying.tally_everyone):
        Tally.objects.all().delete()
        Attempt.objects.update(tallied=False)
        monkeypatch.setattr(tallying, "AT_ONCE", 1)
        monkeypatch.setattr(tallying, "FOLDED_QUICKLY", 1)
        tally_again()
        assert not Attempt.objects.filter(tallied=False).exists()
        assert counts_of([mia, ben]) == at_once
