"""The answer that ends a puzzle brings the next one."""

import pytest
from django.urls import reverse

from practice.course.practise import current_puzzle, start_adaptive
from practice.models import Puzzle
from tests.practice.known_puzzle import known_puzzle

WAY = "7 − 4 = 3; 3 × 6 = 18"


def answer(client, puzzle, text=WAY):
    url = reverse("practice:answer", args=[puzzle.uid])
    return client.post(url, {"answer": text, "tapped": 1}, headers={"HX-Request": "true"}).text


def test_a_clean_puzzle_brings_the_next_and_goes_on_by_itself(as_mia, mia):
    first = known_puzzle(mia)
    over, coming = answer(as_mia, first).split("<template>")
    assert "data-goes-on" in over
    assert reverse("practice:answer", args=[Puzzle.objects.last().uid]) in coming
    assert not any(step in coming for step in WAY.split("; "))


@pytest.mark.parametrize(
    ("dice", "code", "answers"),
    [
        ((7, 4, 6), 18, ["7 − 4 = 2", WAY]),
        ((2, 3, 6), 6, ["2 × 3 = 6"]),
    ],
    ids=["lost points", "a shorter way"],
)
def test_it_waits_while_there_is_something_to_read(as_mia, mia, dice, code, answers):
    puzzle = known_puzzle(mia, dice, code)
    *_, over = (answer(as_mia, puzzle, text) for text in answers)
    assert "<template>" in over
    assert "data-goes-on" not in over


def test_sent_twice_it_brings_the_same_next_puzzle(as_mia, mia):
    run = start_adaptive(pupil=mia)
    url = reverse("practice:give_up", args=[current_puzzle(run).uid])
    replies = [as_mia.post(url).text for _ in range(2)]
    _, second = run.puzzles.all()
    assert all(str(second.uid) in reply for reply in replies)


def test_the_last_puzzle_leads_to_the_result(as_mia, mia):
    answer(as_mia, known_puzzle(mia))
    over = answer(as_mia, Puzzle.objects.last())
    assert "<template>" not in over
    assert "data-goes-on" in over
    assert "See how I did" in over


def test_an_answer_keeps_to_its_budget_of_queries(as_mia, mia, django_assert_max_num_queries):
    puzzle = known_puzzle(mia)
    # Two of them open and close the test's savepoint.
    with django_assert_max_num_queries(13):
        answer(as_mia, puzzle)
    with django_assert_max_num_queries(9):
        answer(as_mia, Puzzle.objects.last(), "7 − 4 = 2")
