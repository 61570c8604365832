import pytest

from games.chance import Dice, IllegalMove, Scripted
from games.secret_code.house_rules import HouseRules
from games.secret_code.moves import Crack, GiveUp, Pass, RaceAnswer, Roll
from games.secret_code.rules import apply, last_round, start


def race(players=2):
    return start(players=players, rules=HouseRules(race=True), chance=Dice(1))


def run(state, milliseconds, *, wrong=0, lot=()):
    chance = Scripted([1, 1, 1], lot)
    state = apply(state, Roll(), chance)
    for question in range(3):
        number = 7 * state.runners[state.seat].question + (question < wrong)
        state = apply(state, RaceAnswer(number, milliseconds), chance)
    return state


def test_the_quickest_at_the_seven_times_table_starts():
    state = run(run(race(3), 4000), 2000)
    assert state.racing
    state = run(state, 3000)
    assert (state.racing, state.starter, state.seat, state.round) == (False, 1, 1, 1)


def test_right_answers_count_before_speed():
    assert run(run(race(), 9000), 1, wrong=1).starter == 0


@pytest.mark.parametrize("lot", [1, 2])
def test_a_dead_heat_is_decided_by_lot(lot):
    assert run(run(race(), 5), 5, lot=[lot]).starter == lot - 1


def test_a_skipped_runner_comes_last():
    assert run(apply(race(), Pass(), Scripted()), 9000, wrong=3).starter == 1


def test_nobody_is_asked_the_same_question_twice():
    assert run(race(), 1).runners[0].asked == (3, 4, 5)


@pytest.mark.parametrize("move", [Crack("1"), GiveUp(), Roll(), RaceAnswer(21, -1)])
def test_an_open_question_takes_only_an_answer(move):
    with pytest.raises(IllegalMove):
        apply(apply(race(), Roll(), Dice(1)), move, Scripted())


def test_there_is_no_answer_before_the_question():
    with pytest.raises(IllegalMove):
        apply(race(), RaceAnswer(21, 0), Scripted())


def test_a_last_round_called_in_the_race_still_gives_everyone_a_turn():
    state = apply(run(run(last_round(race()), 2), 1), Pass(), Scripted())
    assert not state.over
    assert apply(state, Pass(), Scripted()).over
