"""The rules as pure functions. A move is checked before any die is rolled for it."""

from dataclasses import replace
from typing import TypeVar

from games.arithmetic.checker import check
from games.chance import Chance, IllegalMove
from games.secret_code import race
from games.secret_code.board import lay_out
from games.secret_code.house_rules import DICE, HouseRules, Variant
from games.secret_code.moves import Crack, GiveUp, Move, Pass, RaceAnswer, Roll
from games.secret_code.state import Outcome, Play, State

PLAYER_COUNTS = (2, 3, 4)

Item = TypeVar("Item")


def start(*, players: int, rules: HouseRules, chance: Chance) -> State:
    """Lays out the tiles, then draws the starter unless a race is to decide."""
    if players not in PLAYER_COUNTS:
        raise ValueError("Secret Code is for two to four players")
    stages = lay_out(rules.board, rules.tiles, chance)
    starter = None if rules.race else chance.roll(players) - 1
    runners = (race.Runner(),) * players if rules.race else ()
    nothing = ((),) * players
    return State(rules, stages, nothing, nothing, starter, seat=starter or 0, runners=runners)


def apply(state: State, move: Move, chance: Chance) -> State:
    if state.over:
        raise IllegalMove("the game is over")
    if state.racing:
        return _race(state, move, chance)
    match move:
        case Roll() if not state.roll:
            return replace(_opened(state), roll=_roll(state, DICE, chance))
        case Crack(answer, lane) if state.roll:
            return _crack(state, answer, lane, chance)
        case GiveUp() if state.roll:
            return _end_turn(_played(state, Outcome.GAVE_UP))
        case Pass():
            return _end_turn(_played(state if state.roll else _opened(state), Outcome.SKIPPED))
        case RaceAnswer():
            raise IllegalMove("there is no race")
    raise IllegalMove("the dice are rolled already" if state.roll else "roll first")


def last_round(state: State) -> State:
    """Lets the game end when the current round is complete."""
    return state if state.over else replace(state, is_last_round=True)


def _opened(state: State) -> State:
    return replace(state, turns=_with(state.turns, state.seat, ()))


def _roll(state: State, dice: int, chance: Chance) -> tuple[int, ...]:
    return tuple(chance.roll(state.rules.faces) for _ in range(dice))


def _crack(state: State, answer: str, preferred: int, chance: Chance) -> State:
    codes = state.codes
    if preferred not in range(len(codes)):
        raise IllegalMove("there is no such path")
    for lane in sorted(range(len(codes)), key=lambda lane: lane != preferred):
        verdict = check(answer, state.roll, codes[lane], operations=state.rules.operations)
        if verdict.correct:
            played = _played(state, Outcome.CRACKED, lane, answer, verdict.dice)
            return _go_on(_through(played, lane), verdict.dice, chance)
    raise IllegalMove("this does not crack the code")


def _played(
    state: State, outcome: Outcome, lane: int = 0, answer: str = "", spent: tuple[int, ...] = ()
) -> State:
    play = Play(state.seat, outcome, state.roll, state.stage, state.codes, lane, answer, spent)
    turns = _with(state.turns, state.seat, (*state.turns[state.seat], play))
    return replace(state, turns=turns, plays=state.plays + 1)


def _through(state: State, lane: int) -> State:
    stages, stage = state.stages, state.stages[state.stage]
    if Variant.FLIP in state.rules.variants:
        stages = _with(stages, state.stage, _with(stage, lane, stage[lane].flipped()))
    routes = _with(state.routes, state.seat, (*state.routes[state.seat], lane))
    return replace(state, stages=stages, routes=routes)


def _go_on(state: State, spent: tuple[int, ...], chance: Chance) -> State:
    if state.has_arrived(state.seat):
        return _end_turn(last_round(state))
    left = list(state.roll)
    for die in spent:
        left.remove(die)
    if not left:
        return _end_turn(state)
    one_roll = Variant.ONE_ROLL in state.rules.variants
    return replace(state, roll=tuple(left) if one_roll else _roll(state, len(left), chance))


def _end_turn(state: State) -> State:
    seat = (state.seat + 1) % len(state.routes)
    new_round = seat == state.starter
    if new_round and state.is_last_round:
        return replace(state, roll=(), over=True)
    return replace(state, roll=(), seat=seat, round=state.round + new_round)


def _race(state: State, move: Move, chance: Chance) -> State:
    runner = state.runners[state.seat]
    match move:
        case Roll() if not runner.question:
            pass
        case RaceAnswer(number, milliseconds) if runner.question and milliseconds >= 0:
            runner = race.answer(runner, number, milliseconds)
        case Pass():
            return _next_runner(state, race.Runner(), chance)
        case _:
            raise IllegalMove("the race comes first")
    if runner.answered == race.QUESTIONS:
        return _next_runner(state, runner, chance)
    return replace(state, runners=_with(state.runners, state.seat, race.ask(runner, chance)))


def _next_runner(state: State, finished: race.Runner, chance: Chance) -> State:
    runners = _with(state.runners, state.seat, finished)
    if state.seat + 1 < len(runners):
        return replace(state, runners=runners, seat=state.seat + 1)
    starter = race.winner(runners, chance)
    return replace(state, runners=runners, starter=starter, seat=starter)


def _with(items: tuple[Item, ...], position: int, item: Item) -> tuple[Item, ...]:
    return (*items[:position], item, *items[position + 1 :])
