"""What a hint costs, and what following the pad gives away."""

import pytest

from games.arithmetic.guide import Idea
from games.arithmetic.hints import ladder
from games.hint_ladder import Taken, WantedRung, climb
from games.hint_request import HintRequest
from games.templatetags.hints import WORDS

THREE = HintRequest([7, 4, 6], 18, "+-*/")


def up_to(rung, roll, **pad):
    shown = climb(roll, taken=Taken(), asked=WantedRung(1, **pad))
    while shown.taken.rung < rung:
        shown = climb(roll, taken=shown.taken, asked=WantedRung(shown.offered, **pad))
    return shown


def follow(roll, shown, text, **pad):
    followed = climb(roll, taken=shown.taken, asked=WantedRung(text=text, **pad))
    assert followed.taken == shown.taken
    return followed


def said(shown):
    return [clue.idea for clue in (shown.own, *shown.clues) if clue]


def test_the_rungs_think_point_name_a_step_and_show_the_way():
    assert [said(up_to(rung, THREE))[-1] for rung in (1, 2, 3, 4)] == [
        Idea.BACKWARDS,
        Idea.START_WITH,
        Idea.STEP,
        Idea.WAY,
    ]


@pytest.mark.parametrize("wanted", [1, 3, 4])
def test_only_the_rung_on_offer_can_be_taken(wanted):
    taken = up_to(1, THREE).taken
    assert climb(THREE, taken=taken, asked=WantedRung(wanted)).taken == taken


def test_following_never_names_a_second_step():
    roll = HintRequest([9, 7, 5, 4], 76, "+-*", all_dice=True)
    shown = up_to(3, roll)
    first = shown.guide.way.written[0]
    assert said(follow(roll, shown, first))[0] is Idea.LEADS_ON
    assert not {Idea.STEP, Idea.START_WITH} & set(said(follow(roll, shown, first)))
    assert follow(roll, shown, "").clues == shown.clues


def test_a_step_that_is_the_whole_way_costs_the_whole_way():
    tiles = HintRequest([4, 13, 4, 6], 52, "*")
    shown = up_to(2, tiles)
    assert shown.offered == 4
    assert climb(tiles, taken=shown.taken, asked=WantedRung(3)).taken.rung == 2


@pytest.mark.parametrize(
    ("roll", "pending", "idea"),
    [
        (HintRequest([8, 6], 48, "*"), "", Idea.USE_BOTH),
        (HintRequest([8, 6], 48, "+*", must_use="*"), "", Idea.USE_BOTH),
        (HintRequest([28, 4, 5], 7, "/"), "28/4", Idea.GOOD_STEP),
    ],
)
def test_nothing_is_charged_when_nothing_is_left_to_search(roll, pending, idea):
    shown = climb(roll, taken=Taken(), asked=WantedRung(1, pending=pending))
    assert (shown.taken.rung, said(shown), shown.offered) == (0, [idea], None)


def test_a_dead_end_names_no_spent_number_and_sells_no_empty_rung():
    shown = follow(THREE, up_to(1, THREE), "7 + 4 = 11")
    assert (said(shown), shown.offered) == ([Idea.DEAD_END], None)
    assert climb(THREE, taken=shown.taken, asked=WantedRung(2, "7 + 4 = 11")).taken.rung == 1


@pytest.mark.parametrize("rung", [1, 2, 3])
@pytest.mark.parametrize("ending", ["", "=", ";"])
def test_following_does_not_check_guesses(rung, ending):
    shown = up_to(rung, THREE)
    lines = [follow(THREE, shown, line + ending, typing=True) for line in ("6*(7-", "6+(7*")]
    chosen = [follow(THREE, shown, "", pending=step) for step in ("7-4", "7+4")]
    assert lines[0] == lines[1]
    assert chosen[0] == chosen[1]


@pytest.mark.parametrize("guess", [{"pending": "7+4"}, {"text": "7+4+", "typing": True}])
def test_a_wrong_guess_at_the_hint_button_costs_a_rung(guess):
    assert climb(THREE, taken=up_to(1, THREE).taken, asked=WantedRung(2, **guess)).taken.rung == 2


def test_a_step_that_has_been_typed_is_not_named_again():
    shown = up_to(3, THREE, typing=True)
    assert Idea.STEP in said(shown)
    assert Idea.STEP not in said(follow(THREE, shown, "(7−4)×", typing=True))


def test_a_deleted_line_takes_its_hint_with_it():
    shown = up_to(1, THREE, text="7+4+", typing=True)
    assert said(follow(THREE, shown, "7+4+6", typing=True))[0] is Idea.OTHER_LINE
    assert said(follow(THREE, shown, "7", typing=True)) == [Idea.BACKWARDS]


@pytest.mark.parametrize("steps", ["", "7 - 4 = 3"])
def test_deciding_looks_the_same_with_and_without_a_way(steps):
    yes, no = (HintRequest([7, 4, 6], code, "+-*/", deciding=True) for code in (18, 20))
    for rung in (1, 2, 3):
        one, other = (up_to(rung, roll, text=steps) for roll in (yes, no))
        assert (said(one), one.offered) == (said(other), other.offered)
    assert (said(up_to(4, yes)), said(up_to(4, no))) == ([Idea.WAY], [Idea.NO_WAY])


def test_a_hint_that_the_first_release_stored_opens_at_its_rung():
    taken = Taken.stored(3, ladder([7, 4, 6], 18).to_json())
    assert said(climb(THREE, taken=taken, asked=WantedRung()))[-1] is Idea.STEP
    assert Idea.STEP not in said(climb(THREE, taken=taken, asked=WantedRung(text="7 - 4 = 3")))


@pytest.mark.parametrize("text", ["", "=", "1/0=1", "7-4=3; 3*", "4-7=-3", "7/4=1.75", "9" * 201])
@pytest.mark.parametrize("pending", ["", "4-7", "7/0", "7/4", "99*9", "(", "7", "7-4;6+6"])
def test_odd_input_still_gets_a_hint(text, pending):
    assert said(climb(THREE, taken=Taken(), asked=WantedRung(1, text, pending=pending)))


def test_every_idea_has_few_words():
    assert max(len(WORDS[idea].split()) for idea in Idea) <= 13
