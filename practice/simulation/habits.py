"""Do the real findings find the habits planted in a simulated class, and only those?"""

import random
from dataclasses import dataclass
from statistics import fmean

from games.arithmetic.calculation import Operation
from games.working_out.mistakes import Mistake
from practice.attempts.counting import count
from practice.attempts.facts import fact_at, place_of
from practice.drills.presets import PRESETS
from practice.exercises.mixes import deal_kept
from practice.reports.findings import Finding, Habit, findings_in
from practice.reports.pace import finds_it_easy
from practice.simulation.lesson import play, practise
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
    pupil: SimulatedPupil
    findings: list[Finding]
    # The overview would call them "ready for more".
    ready: bool

    @property
    def found(self) -> bool:
        """The finding must name the very operation or fact."""
        habits = self.pupil.habits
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
        return fmean(bool(case.findings) or case.ready for case in self.cases if not case.planted)


def detection(seed: int, classes: int = 6) -> Detection:
    rng = random.Random(seed)
    planted = [*PLANTED * EACH, *[(None, Habits())] * WITHOUT] * classes
    pupils = [SimulatedPupil(rng.random(), rng, habits) for _, habits in planted]
    records = practise(pupils, puzzles=IN_PRACTISE, rng=rng)
    cases = []
    for (habit, _), pupil, record in zip(planted, pupils, records, strict=True):
        drill = deal_kept(PRESETS["brackets"].mix, IN_BRACKETS_DRILL, rng)
        played = [*record.played, *(play(pupil, question) for question in drill)]
        counts = count(played)
        cases.append(Case(habit, pupil, list(findings_in(counts)), finds_it_easy(counts)))
    return Detection(cases)
