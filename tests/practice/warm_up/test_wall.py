import random

import pytest
from django.urls import reverse

from games.arithmetic.calculation import numbers_of, read_operations
from games.arithmetic.printer import show
from games.arithmetic.variety import different_ways
from games.pad import Entry
from practice.models.warm_ups import SentWay, WarmUp
from practice.warm_up.board import board_of
from practice.warm_up.rolls import choose_roll
from practice.warm_up.sending import send_way


@pytest.fixture
def press(as_teacher, classroom):
    def press(button, **form):
        return as_teacher.post(reverse(f"practice:{button}", args=[classroom.uid]), form)

    return press


@pytest.fixture
def wall(as_teacher, classroom):
    url = reverse("practice:warm_up_wall", args=[classroom.uid])
    return lambda **query: as_teacher.get(url, query)


def send(pupil, warm_up, *answers):
    for answer in answers:
        assert send_way(pupil=pupil, roll=str(warm_up.uid), entry=Entry(answer)).arrival == "new"


@pytest.mark.parametrize("operations", ["+-", "+-*/"])
@pytest.mark.parametrize("seed", range(5))
def test_a_roll_has_several_ways_and_an_easy_one(operations, seed):
    dice, code = choose_roll(operations, random.Random(seed))
    ways = list(different_ways(dice, code, read_operations(operations)).values())
    assert len(ways) >= 5
    assert code not in dice
    assert len(numbers_of(ways[0])) == 2


def test_one_click_starts_and_a_double_click_keeps_the_roll(press, wall):
    assert press("start_warm_up", operations="+-").url == wall().request["PATH_INFO"]
    first = WarmUp.objects.get()
    press("start_warm_up", operations="+-")
    assert WarmUp.objects.get() == first


def test_unknown_operations_start_nothing(press):
    assert press("start_warm_up", operations="/").status_code == 302
    assert not WarmUp.objects.exists()


def test_the_wall_counts_ways_but_holds_no_way_and_no_name(wall, warm_up, mia, ben):
    stamp = wall().context["revision"]
    assert wall(stamp=stamp).status_code == 204
    send(mia, warm_up, "8+2-6", "8/2")
    send(ben, warm_up, "2+8-6")
    page = wall(stamp=stamp).text
    assert "Ways found: 2 of 5" in page
    assert "2 agents have sent a way" in page
    for secret in ("8 ÷ 2", "6 − 2", "Mia", "Ben", str(mia.uid)):
        assert secret not in page


def test_equal_ways_are_revealed_as_one_and_then_those_nobody_found(press, warm_up, mia, ben):
    send(mia, warm_up, "2+8-6", "8/2")
    send(ben, warm_up, "8-(6-2)")
    for shown in range(7):
        response = press("reveal_way", roll=warm_up.uid, shown=shown)
    assert [(show(way.calculation), way.finders) for way in response.context["board"].shown] == [
        ("8 ÷ 2", 1),
        ("2 + 8 − 6", 2),
        ("6 − 2", 0),
        ("(8 − 6) × 2", 0),
        ("6 × 2 − 8", 0),
    ]
    assert 'id="reveal"' not in response.text


def test_a_double_click_reveals_one_way(press, warm_up):
    for _ in range(2):
        press("reveal_way", roll=warm_up.uid, shown=0)
    assert len(WarmUp.objects.get().revealed) == 1


def test_a_way_through_fractions_joins_the_board_and_leaves_with_its_pupil(press, warm_up, mia):
    WarmUp.objects.update(dice=[1, 5, 6, 7], code=15)
    send(mia, warm_up, "6/(7/5-1)")
    assert "7 ÷ 5 = 7/5" in press("reveal_way", roll=warm_up.uid, shown=0).text
    mia.delete()
    assert board_of(WarmUp.objects.get()).total == 0


def test_the_wall_writes_the_signs_of_the_class(press, warm_up, classroom, mia):
    classroom.notation = "dot"
    classroom.save()
    send(mia, warm_up, "8/2")
    assert "8 : 2" in press("reveal_way", roll=warm_up.uid, shown=0).text


@pytest.mark.parametrize("button", ["end_warm_up", "start_warm_up"])
def test_ways_are_not_kept_beyond_their_roll(press, warm_up, mia, button):
    send(mia, warm_up, "8/2")
    press(button, roll="of an old tab", operations="+-")
    assert SentWay.objects.exists()
    press(button, roll=warm_up.uid, operations="+-")
    assert not SentWay.objects.exists()


def test_dropping_sent_ways_is_asked_about(as_teacher, press, wall, warm_up, mia):
    assert "data-confirm" not in wall().text
    send(mia, warm_up, "8/2")
    assert "Drop the ways that were sent?" in wall().text
    start = as_teacher.get(reverse("practice:warm_up", args=[mia.classroom.uid]))
    assert 'data-confirm="Start a new roll?' in start.text
    for shown in range(5):
        press("reveal_way", roll=warm_up.uid, shown=shown)
    assert "data-confirm" not in wall().text
