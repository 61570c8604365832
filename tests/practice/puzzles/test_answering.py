"""A pupil at a puzzle: answers, hints, points, and doing things twice."""

from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from classrooms.models import Classroom
from games.hint_fetching import hint_fetcher
from practice.attempts import grading
from practice.models import Attempt, Run
from tests.cast import tablet_with
from tests.pages import unmarked
from tests.practice.known_puzzle import known_puzzle


@pytest.fixture(autouse=True)
def _no_waiting_for_a_worker(monkeypatch):
    monkeypatch.setattr(hint_fetcher, "patience", 0)


@pytest.fixture
def puzzle(mia):
    return known_puzzle(mia)


def send(client, puzzle, route, **form):
    response = client.post(reverse(f"practice:{route}", args=[puzzle.uid]), form)
    puzzle.refresh_from_db()
    return response


def answer(client, puzzle, text, tapped=False):
    return send(client, puzzle, "answer", answer=text, tapped=int(tapped))


def hint(client, puzzle, rung, steps=""):
    return send(client, puzzle, "hint", rung=rung, answer=steps).text


@pytest.mark.parametrize(
    ("wrong", "hints", "points"),
    [(0, 0, 10), (1, 0, 8), (0, 2, 6), (1, 3, 2), (6, 0, 1), (0, 4, 0)],
)
def test_points_follow_the_published_rule(as_mia, puzzle, wrong, hints, points):
    for said in range(wrong):
        answer(as_mia, puzzle, f"7+4={said}", tapped=True)
    for rung in range(1, hints + 1):
        hint(as_mia, puzzle, rung)
    assert "Cracked!" in answer(as_mia, puzzle, "(7-4)·6").text
    assert (puzzle.outcome, puzzle.points) == ("right", points)


@pytest.mark.parametrize(
    ("points", "stars"), [(49, 0), (50, 1), (69, 1), (70, 2), (89, 2), (90, 3)]
)
def test_stars_begin_at_50_70_and_90_percent(points, stars):
    assert grading.stars(Run(points=points, length=10)) == stars


def test_spare_dice_cost_points_only_where_the_fewest_were_asked_for(as_mia, mia):
    for kind, points in [("crack", 10), ("fewest", 7)]:
        puzzle = known_puzzle(mia, dice=[2, 3, 6, 1], code=6, kind=kind)
        assert "shorter way" in answer(as_mia, puzzle, "2*3").text
        assert puzzle.points == points


def test_a_typing_slip_costs_nothing(as_mia, puzzle):
    assert "number is missing" in answer(as_mia, puzzle, "7-").text
    answer(as_mia, puzzle, "(7-4)*6")
    assert puzzle.points == 10


def test_a_true_step_on_the_way_is_kept_and_is_no_attempt(as_mia, puzzle):
    response = answer(as_mia, puzzle, "7 − 4 = 3", tapped=True)
    assert '"holds": true' in response["HX-Trigger"]
    assert not Attempt.objects.exists()


def test_true_steps_that_use_up_the_dice_are_no_attempt_either(as_mia, puzzle):
    answer(as_mia, puzzle, "7 + 4 = 11; 11 + 6 = 17", tapped=True)
    assert not Attempt.objects.exists()


def test_a_false_step_records_the_fact_and_never_gives_the_result(as_mia, puzzle):
    response = answer(as_mia, puzzle, "7 × 6 = 48", tapped=True)
    assert '"holds": false' in response["HX-Trigger"]
    assert "42" not in response.text
    assert Attempt.objects.get().slips == [["7", "*", "6", "48"]]


def test_a_given_operation_must_be_used(as_mia, mia):
    puzzle = known_puzzle(mia, dice=[8, 2, 6], code=4, kind="use", must_use="/")
    assert "must use ÷" in answer(as_mia, puzzle, "6-2").text
    answer(as_mia, puzzle, "8:2")
    assert puzzle.outcome == "right"


@pytest.mark.parametrize(("code", "outcome"), [(19, "right"), (3, "missed")])
def test_cannot_be_cracked_is_an_answer_right_or_wrong(as_mia, mia, code, outcome):
    puzzle = known_puzzle(mia, dice=[1, 2], code=code, kind="decide")
    send(as_mia, puzzle, "give_up")
    assert puzzle.outcome == outcome


def test_giving_up_shows_a_way_and_earns_nothing(as_mia, puzzle):
    assert "7 − 4 = 3" in send(as_mia, puzzle, "give_up").text
    answer(as_mia, puzzle, "(7-4)*6")
    assert (puzzle.outcome, puzzle.points) == ("missed", 0)


def test_sending_anything_twice_counts_once(as_mia, puzzle):
    for _ in range(2):
        answer(as_mia, puzzle, "7+4")
        hint(as_mia, puzzle, 1)
    for text in ("(7-4)*6", "(7-4)*6", "6*(7-4)"):
        answer(as_mia, puzzle, text)
    run = Run.objects.get()
    assert (Attempt.objects.count(), puzzle.hints, run.done, run.points) == (2, 1, 1, 6)


@pytest.mark.django_db(transaction=True)
def test_answers_at_the_same_moment_count_once(as_mia, puzzle):
    url = reverse("practice:answer", args=[puzzle.uid])

    def from_another_tab(text):
        tab = type(as_mia)()
        tab.cookies = deepcopy(as_mia.cookies)
        try:
            return tab.post(url, {"answer": text}).status_code
        finally:
            connection.close()

    with ThreadPoolExecutor(6) as tabs:
        assert set(tabs.map(from_another_tab, ["(7-4)*6", "6*(7-4)"] * 3)) == {200}
    run = Run.objects.get()
    assert (Attempt.objects.count(), run.done, run.points) == (1, 1, 10)


def test_the_ladder_gives_one_rung_at_a_time(as_mia, puzzle):
    telling = ["Work backwards", "Start with", "7 − 4", "3 × 6 = 18"]
    assert "Work backwards" not in hint(as_mia, puzzle, 4)
    for rung in range(1, 5):
        page = hint(as_mia, puzzle, rung)
        assert telling[rung - 1] in page
        assert not any(later in page for later in telling[rung:])


@pytest.mark.parametrize(
    ("steps", "said"), [("7 − 4 = 3", "Good start"), ("7 × 4 = 28", "will not make 18")]
)
def test_a_hint_looks_at_the_pupils_own_steps(as_mia, puzzle, steps, said):
    assert said in hint(as_mia, puzzle, 1, steps)


def test_the_hint_follows_the_pad_without_a_write(as_mia, puzzle):
    for rung in (1, 2, 3):
        hint(as_mia, puzzle, rung)
    with CaptureQueriesContext(connection) as queries:
        page = hint(as_mia, puzzle, "", "7 − 4 = 3")
    assert "Good start" in page
    assert "Next step" not in page
    assert puzzle.hints == 3
    assert not any(query["sql"].startswith("UPDATE") for query in queries)


def test_a_hint_with_nothing_to_say_is_free(as_mia, mia):
    puzzle = known_puzzle(mia, dice=[9, 2], code=18, kind="use", must_use="*")
    assert "Use both numbers" in hint(as_mia, puzzle, 1)
    assert puzzle.hints == 0


def test_can_it_be_cracked_tells_only_at_the_last_rung(as_mia, mia):
    puzzle = known_puzzle(mia, code=20, kind="decide")
    told = ["can’t find a way to make 20" in hint(as_mia, puzzle, rung) for rung in (1, 2, 3, 4)]
    assert told == [0, 0, 0, 1]


def test_a_drill_without_hints_gives_none(as_mia, puzzle):
    Run.objects.update(hints=False)
    assert "Work backwards" not in hint(as_mia, puzzle, 1)
    assert puzzle.hints == 0


def test_partners_are_credited_separately(mia, ben):
    tablet = tablet_with(mia, ben)
    hers, his = known_puzzle(mia), known_puzzle(ben)
    assert "Pass to Ben" in unmarked(answer(tablet, hers, "(7-4)*6").text)
    answer(tablet, his, "7+4")
    assert list(Attempt.objects.values_list("pupil", "correct")) == [
        (mia.pk, True),
        (ben.pk, False),
    ]


def test_signs_follow_the_class_and_every_spelling_is_accepted(as_mia, puzzle):
    Classroom.objects.update(notation="dot")
    assert "3 · 6 = 18" in answer(as_mia, puzzle, "(7-4)×6").text
