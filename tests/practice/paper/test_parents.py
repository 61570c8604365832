from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from games.arithmetic.calculation import operations_of, read_operations
from practice.course.credits import How, credit_missions
from practice.course.missions import MISSIONS
from practice.course.progress import next_mission
from practice.exercises.tags import solution
from practice.paper.letters import home_puzzles, letters
from tests.pages import unmarked
from tests.practice.paper.work import practise
from tests.practice.reports import work
from tests.practice.reports.work import RECALLS_7_BY_8, does


def report(client, pupil, query=""):
    return client.get(reverse("practice:parents_report", args=[pupil.uid]) + query).text


@pytest.mark.parametrize(
    ("times", "slips", "words"),
    [
        (10, 1, "Going very well"),
        (10, 3, "Well on the way"),
        (10, 5, "More practice will help"),
        (13, 12, "Still hard: it needs time and help"),
    ],
)
def test_an_operation_is_described_in_words_with_its_numbers(as_teacher, mia, times, slips, words):
    slip = ([7, 8, 3], 59, "8*7=54")
    does(mia, *[RECALLS_7_BY_8] * (times - slips), *[slip] * slips)
    page = report(as_teacher, mia)
    assert f"Mia solved {times - slips} of {times} questions unaided." in unmarked(page)
    assert words in page
    assert f"with the result hidden: {times - slips} of {times}" in page
    assert page.count("Too early to say") == 3


def test_results_that_could_be_copied_earn_no_praise(as_teacher, mia):
    practise(mia, "7*8", times=10)
    assert report(as_teacher, mia).count("Too early to say") == 4


def test_little_or_no_work_is_not_called_weak(as_teacher, mia, ben):
    practise(mia, "7*8", times=2, slips=2)
    assert report(as_teacher, mia).count("Too early to say") == 4
    assert "no work by Ben" in unmarked(report(as_teacher, ben))


def test_only_facts_that_keep_going_wrong_are_sent_home(as_teacher, mia):
    practise(mia, "56/7", times=4, slips=3)
    practise(mia, "6*9", times=2, slips=1)
    page = report(as_teacher, mia)
    assert "56 ÷ 7 = 8" in page
    assert "6 × 9 = 54" not in page


def test_the_puzzle_for_home_practises_the_weakest_operation_met_so_far(mia, ben):
    practise(mia, "9+6", times=5)
    for fact in ("56/7", "54/6", "32/4"):
        practise(mia, fact, times=2, slips=1)
    for_mia, for_ben = (letter.at_home.puzzle for letter in letters([mia, ben], None))
    assert "/" in for_mia.needed
    assert operations_of(solution(for_ben)) <= set("+-")


@pytest.mark.parametrize("met", ["+-", "+-*", "+-/", "+-*/"])
def test_whatever_was_practised_there_are_puzzles_for_home(met):
    operations = read_operations(met)
    assert all(len(home_puzzles(operations, weakest)) >= 2 for weakest in operations)


def test_the_period_is_the_school_year_or_four_weeks(as_teacher, classroom, mia):
    for title, days, times in (("Last year", 200, 1), ("Autumn", 60, 2), ("Today", 0, 4)):
        practise(mia, "7*8", times=times, title=title, now=timezone.now() - timedelta(days=days))
    classroom.year_began_at = timezone.now() - timedelta(days=100)
    classroom.save()
    year, month = report(as_teacher, mia), report(as_teacher, mia, "?recent")
    assert ("of 6 questions" in year, "Autumn" in year, "Last year" in year) == (True, True, False)
    assert ("of 4 questions" in month, "Today" in month, "Autumn" in month) == (True, True, False)


def test_each_pupil_has_a_page_in_their_language_without_classmates(as_teacher, classroom, ben):
    ben.language = "fr"
    ben.save()
    page = as_teacher.get(reverse("practice:parents_reports", args=[classroom.uid])).text
    _, for_ben, *others = page.split("<article")
    assert ['lang="en"' in letter for letter in others] == [True] * 3
    assert 'lang="fr"' in for_ben
    assert "Ben Okafor" in unmarked(for_ben)
    assert "Mia" not in for_ben


def test_a_class_takes_no_more_queries_than_one_pupil(classroom, mia):
    pupils = list(classroom.pupils.all())
    for pupil in pupils:
        practise(pupil, "7*8", times=1)
    letters(pupils, None)
    counts = []
    for some in ([mia], pupils):
        with CaptureQueriesContext(connection) as queries:
            assert all(letter.drills[0].drill.title for letter in letters(some, None))
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_hints_and_giving_up_count_against_going_very_well(as_teacher, mia, ben):
    work.does(mia, *[work.DIVIDES] * 10, *[work.SHUNS_DIVISION] * 10)
    work.does(ben, *[work.ADDS] * 10, hints=1)
    work.does(ben, *[work.DIVIDES] * 5)
    gives_up, leans = report(as_teacher, mia), report(as_teacher, ben)
    assert "no slip: 10 of 20" in gives_up
    assert "solved 5 of 15 questions unaided" in leans
    assert "no slip: 0 of 10" in leans
    assert "Going very well" not in gives_up + leans


def test_work_with_help_is_never_passed_off_as_the_childs_own(as_teacher, classroom, mia):
    does(mia, *[work.ADDS] * 6)
    does(mia, *[work.ADDS] * 21, hints=2)
    does(mia, *[work.MISSES_7_BY_8] * 10)
    # A game rolls the code itself, and dice with no way.
    does(mia, ([5, 2], 5, "5"), ([1, 1], 9, work.GIVE_UP), source="game")
    letter = report(as_teacher, mia).split("<article")[1]
    assert "Mia solved 6 of 37 questions unaided." in unmarked(letter.split("<h3")[0])
    assert "37 of" not in letter
    for page, about in (("pupil_report", mia), ("operations", classroom)):
        assert "6 of 37" in as_teacher.get(reverse(f"practice:{page}", args=[about.uid])).text


def test_growth_is_claimed_only_beyond_the_noise_and_placement_is_no_work(as_teacher, mia, ben):
    for pupil, later in ((mia, 50), (ben, 38)):
        work.checked(pupil, 30, days_ago=80)
        work.checked(pupil, later)
    credit_missions(pupil=mia, keys=["add", "subtract"], how=How.PLACED)
    work.goes_at(mia, "multiply")
    assert "Mia did clearly better" in unmarked(page := report(as_teacher, mia))
    assert "Missions mastered by work: 1." in page
    assert "no clear change yet" in report(as_teacher, ben)


def test_the_one_thing_for_home_fits_the_child(mia):
    def at_home():
        return letters([mia], None)[0].at_home

    assert at_home().puzzle
    work.goes_at(mia, "add")
    assert at_home().mission == next_mission(mia).mission
    does(mia, *[work.MISSES_7_BY_8] * 2)
    assert [step.result for step in at_home().facts] == [56]
    work.goes_at(mia, "divide", flawless=[0, 0])
    assert at_home().mission.key == MISSIONS["divide"].needs[0]
