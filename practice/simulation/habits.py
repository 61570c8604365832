"""Do the real findings find the habits planted in a simulated class, and only those?"""

import random
from collections.abc import Iterator
from dataclasses import dataclass
from statistics import fmean

from games.arithmetic.calculation import ALL, Operation
from games.arithmetic.puzzles import Kind
from games.working_out.mistakes import Mistake
from practice.attempts.counting import count
from practice.attempts.facts import fact_at, place_of
from practice.attempts.recording import as_try
from practice.attempts.tries import Try
from practice.drills.presets import PRESETS
from practice.exercises.kinds.crack import asked, certified
from practice.exercises.mixes import deal_kept
from practice.models import Attempt
from practice.reports.findings import Finding, Habit, findings_in
from practice.simulation.lesson import Played, Record, play, practise
from practice.simulation.pupil import Habits, SimulatedPupil

# "Practise" gives a weak pupil hardly a roll that needs brackets, so the class also does a drill.
IN_PRACTISE, IN_BRACKETS_DRILL = 52, 8
PLANTED = [
    (Habit.AVOIDS, Habits(avoids=Operation.DIVIDE)),
    (Habit.AVOIDS, Habits(avoids=Operation.MULTIPLY)),
    (Habit.AVOIDS, Habits(avoids=Operation.SUBTRACT)),
    (Habit.FACTS, Habits(mislearns=True)),
    (Habit.SLIPS, Habits(slips_to_neighbours=True)),
    (Habit.BRACKETS, Habits(forgets_brackets=True)),
    (Habit.HINTS, Habits(leans_on_hints=True)),
    (Habit.GIVES_UP, Habits(gives_up=True)),
]
# Pupils in a class of 28: this many with each planted habit, and the rest with none.
EACH, WITHOUT = 2, 12


@dataclass(frozen=True)
class Case:
    planted: Habit | None
    record: Record
    findings: list[Finding]

    @property
    def found(self) -> bool:
        """The finding must name the very operation or fact."""
        habits = self.record.pupil.habits
        fact = habits.wrong_fact
        return any(
            finding.habit is self.planted
            and finding.operation == habits.avoids
            and finding.mistake in (None, Mistake.NEIGHBOUR_FACT)
            and (fact is None or fact_at(fact.operation, *place_of(fact)) in finding.facts)
            for finding in self.findings
        )


@dataclass(frozen=True)
class Detection:
    cases: list[Case]

    @property
    def found(self) -> float:
        return fmean(case.found for case in self.cases if case.planted)

    @property
    def false_alarms(self) -> float:
        """The share of pupils with no habit who get any finding at all."""
        return fmean(bool(case.findings) for case in self.cases if not case.planted)


def detection(seed: int, classes: int = 6) -> Detection:
    rng = random.Random(seed)
    planted = [*PLANTED * EACH, *[(None, Habits())] * WITHOUT] * classes
    pupils = [SimulatedPupil(rng.random(), rng, habits) for _, habits in planted]
    records = practise(pupils, puzzles=IN_PRACTISE, rng=rng)
    for record in records:
        drill = deal_kept(PRESETS["brackets"].mix, IN_BRACKETS_DRILL, rng)
        record.played += [play(record.pupil, certified(each)) for each in drill]
    return Detection(
        [
            Case(habit, record, _findings(record))
            for (habit, _), record in zip(planted, records, strict=True)
        ]
    )


def _findings(record: Record) -> list[Finding]:
    return list(findings_in(count(list(tries_at(played)) for played in record.played)))


def tries_at(played: Played) -> Iterator[Try]:
    puzzle = played.puzzle
    leaving = Attempt.Action.CANNOT if puzzle.kind is Kind.DECIDE else Attempt.Action.GIVE_UP
    sent = set()
    for move, judgement in played.moves:
        # As on the site, neither a true step on the way nor the same answer again is an attempt.
        if move.text not in sent and not (judgement and judgement.on_the_way):
            sent.add(move.text)
            action = Attempt.Action.CALCULATION if judgement else leaving
            yield as_try(
                asked(puzzle, ALL),
                action=action,
                hints=move.hints,
                answer=move.text,
                judgement=judgement,
            )
