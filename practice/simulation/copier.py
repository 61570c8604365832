"""Simulated pupils who do no arithmetic, and what the real judges and grade rule give them."""

import random
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum

from games.arithmetic.calculation import Operation, in_order, numbers_of
from practice.attempts.counting import count
from practice.attempts.grading import FULL, STARS_FROM, score
from practice.attempts.known import known_in
from practice.attempts.tries import STEP_SHOWN, Try, is_flawless
from practice.exercises.catalogue import KINDS
from practice.exercises.mixes import Mix, deal_kept
from practice.exercises.question import Question
from practice.simulation.answers import right_answer
from practice.simulation.lesson import Player, play
from practice.simulation.pupil import WHOLE_WAY, Move

# After this many wrong tries a right answer earns the least. Copiers are then handed it, which
# gives them at least what any number of further tries would.
_TRIES = 5
_DRAWS = 40


class Trick(StrEnum):
    """Each also types numbers from the screen wherever a number is asked for."""

    # Taps two dice and a sign, and copies the code as the result.
    TAPS = "taps"
    # Types lines with signs at random, so that the checker does the arithmetic.
    LINES = "lines"
    # The same, but knows how many dice and which signs the drill is about.
    SHREWD = "shrewd"
    # Says "it can't be cracked" wherever that is an answer.
    REFUSES = "refuses"
    # Takes one to four hints first. The second tells it the dice, and the third the whole way.
    HINTS = "hints"
    # Does not copy numbers, but guesses them: a missing die or a quotient from 2 to 12, and so on.
    GUESSES = "guesses"


class Copier:
    def __init__(self, trick: Trick, rng: random.Random) -> None:
        self.trick, self._rng = trick, rng

    def moves(self, question: Question) -> Iterator[Move]:
        kind = KINDS[question.kind]
        rung = self._rng.randint(1, WHOLE_WAY) if self.trick is Trick.HINTS and kind.is_roll else 0
        if kind.may_be_refused and self.trick is Trick.REFUSES:
            yield Move()
        tried: set[str] = set()
        for _ in range(_DRAWS if rung < STEP_SHOWN else 0):
            if len(tried) < _TRIES and (text := self._blind_try(question, rung)) not in tried:
                tried.add(text)
                yield Move(text, tapped="=" in text, hints=rung)
        # When the numbers on the screen have run out, it can only go on at random.
        for wrong in range(len(tried), 0 if kind.is_roll else _TRIES):
            yield Move(self._with_number(question, 990 + wrong))
        yield Move(right_answer(question), hints=rung)

    def _blind_try(self, question: Question, rung: int) -> str:
        if question.kind == "missing_signs":
            return " ".join(self._sign(question) for _ in question.dice[1:])
        if KINDS[question.kind].is_roll:
            return self._at_roll(question, rung)
        return self._with_number(question, self._number(question))

    def _with_number(self, question: Question, number: int) -> str:
        match question.kind:
            case "find_slip":
                return f"{self._rng.choice(question.details['steps'])[0]}={number}"
            case "case_notes":
                return f"{self._line(question, question.dice)}={number}"
            case "follow_plan":
                # It is given every step but the last, since 3 ÷ 2 = 3/2 can be copied.
                return f"{right_answer(question).rpartition('=')[0]}={number}"
        return str(number)

    def _number(self, question: Question) -> int:
        shown = [*question.dice, question.code]
        match question.kind:
            case "find_slip":
                shown = [*question.dice, *(result for _, result in question.details["steps"])]
            case "missing_die":
                del shown[question.details["hidden"]]
            case _:
                del shown[-1]
        if self.trick is not Trick.GUESSES:
            return self._rng.choice(shown)
        # It is told the size of the answer, as a child who has seen a few of them would be.
        answer = int(right_answer(question).split("=")[-1])
        return self._rng.randint(*((2, 12) if answer <= 12 else (13, max(24, 2 * answer))))

    def _at_roll(self, question: Question, rung: int) -> str:
        if self.trick is Trick.TAPS:
            return f"{self._line(question, self._rng.sample(question.dice, 2))}={question.code}"
        dice = question.dice
        if rung >= 2 and (way := KINDS[question.kind].solution(question)):
            dice = tuple(map(int, numbers_of(way)))
        size = self._rng.randint(2, len(dice)) if self.trick is Trick.LINES else question.fewest
        return self._line(question, self._rng.sample(dice, size or len(dice)))

    def _line(self, question: Question, numbers: Sequence[int]) -> str:
        """With two numbers, the larger goes first. More are taken from left to right."""
        first, second, *others = sorted(numbers, reverse=True) if len(numbers) == 2 else numbers
        line = f"{first}{self._sign(question)}{second}"
        for number in others:
            line = f"({line}){self._sign(question)}{number}"
        return line

    def _sign(self, question: Question) -> Operation:
        shrewd = self.trick is Trick.SHREWD and (question.must_use or question.tiles)
        return self._rng.choice(in_order((shrewd and question.invited) or question.operations))


@dataclass(frozen=True)
class GoTotals:
    """Of some goes by one player."""

    goes: int
    with_star: int
    mastered: int
    known_facts: int
    best_percent: int


def outcome_of(goes: Iterable[Sequence[Sequence[Try]]], goal: int | None = None) -> GoTotals:
    """Each go is the tries at each of its questions."""
    goes = list(goes)
    percents = [
        100 * sum(score(tries[0].kind, tries).points for tries in go) // (FULL * len(go))
        for go in goes
    ]
    return GoTotals(
        goes=len(goes),
        with_star=sum(percent >= STARS_FROM[0] for percent in percents),
        mastered=sum(sum(map(is_flawless, go)) >= goal for go in goes) if goal else 0,
        known_facts=len(known_in(count(tries for go in goes for tries in go))),
        best_percent=max(percents),
    )


def go_at(player: Player, mix: Mix, length: int, rng: random.Random) -> list[list[Try]]:
    return [play(player, question) for question in deal_kept(mix, length, rng)]
