"""What a mission teaches with: examples to watch, and questions to do together."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

from games.arithmetic.beyond import without_result
from games.arithmetic.calculation import Operation, Step, read_operations, steps_of
from games.arithmetic.facts import Fact
from games.arithmetic.messages import Message, say
from games.working_out.asking import asked
from practice.exercises.calculated import with_details
from practice.exercises.calculations import line_of, read_line
from practice.exercises.catalogue import KINDS
from practice.exercises.families import as_roll, question_about, signs_for
from practice.exercises.kinds.find_slip import robots_steps
from practice.exercises.question import Question
from practice.exercises.stories import STORIES

# The tap that says "it can't be cracked".
NO = "no"


@dataclass(frozen=True)
class Moment:
    """One screen: a question, what is said about it, and the work that has been done."""

    question: Question
    words: tuple[Message, ...]
    # Equations on the notepad, such as "8+2=10" or "10+3=?". The last `new_notes` are new.
    notes: tuple[str, ...] = ()
    new_notes: int = 0
    later_notes: tuple[str, ...] = ()
    # The calculation that is drawn, and the name of the way by which.
    picture: str = ""
    way: str = ""
    # What is on the pad already, and what the hand taps now.
    tapped: tuple[str, ...] = ()
    tap: str = ""
    # The pupil finishes it. Otherwise they only watch.
    together: bool = False
    solved: bool = False


@dataclass(frozen=True)
class Example:
    """An entry under `watch` or `together`. Its question takes a search, so that is put off."""

    entry: Mapping[str, Any]

    @classmethod
    def each_of(cls, entries: Sequence[Mapping[str, Any]]) -> tuple[Self, ...]:
        return tuple(map(cls, entries))

    @property
    def texts(self) -> list[str]:
        return [step["say"] for step in self.entry.get("steps", [self.entry])]

    @cached_property
    def question(self) -> Question:
        return read_question(self.entry)

    @cached_property
    def moments(self) -> list[Moment]:
        entry = self.entry
        picture = entry.get("picture", first_step(self.question, entry.get("line", "")))
        start = Moment(self.question, (), picture=picture, way=entry.get("way", ""))
        if "steps" in entry:
            return step_by_step(start, [{**s, "say": (say(s["say"]),)} for s in entry["steps"]])
        return [
            replace(
                start,
                words=(say(entry["say"]),),
                notes=tuple(entry.get("notes", ())),
                tapped=(entry["tap"],) if "tap" in entry else (),
                together=True,
            )
        ]


def step_by_step(start: Moment, steps: Sequence[Mapping[str, Any]]) -> list[Moment]:
    """Each step adds to what the ones before it have put on the screen."""
    moments, last = [], start
    for place, step in enumerate(steps, start=1):
        note = (step["note"],) if "note" in step else ()
        last = replace(
            last,
            words=step["say"],
            notes=last.notes + note,
            new_notes=len(note),
            later_notes=tuple(later["note"] for later in steps[place:] if "note" in later),
            picture=step.get("picture", last.picture),
            way=step.get("way", "" if "picture" in step else last.way),
            tapped=last.tapped + ((last.tap,) if last.tap else ()),
            tap=step.get("tap", ""),
        )
        moments.append(last)
    return [*moments[:-1], replace(last, solved=True)]


def first_step(question: Question, line: str) -> str:
    """What is drawn unless the mission names another picture."""
    if question.beyond:
        return line_of(without_result(steps_of(read_line(line).calculation)[0]))
    found = asked(KINDS[question.kind].to_work_out(question) or line)
    if question.kind == "find_slip":
        return str(question.fact)
    return str(found.facts[0]) if found else ""


def read_question(entry: Mapping[str, Any]) -> Question:
    kind, line = entry["kind"], entry.get("line", "").replace(" ", "")
    operations = read_operations(entry.get("operations", "")) or signs_for(line or "*")
    if KINDS[kind].is_roll:
        return _roll(entry, question_about(kind, line or str(entry["code"]), operations))
    if kind == "missing_die":
        found = asked(line)
        assert found, line
        shape = line.partition("=")[0]
        whole = question_about(kind, shape.replace("?", str(found.fact.result)), operations)
        return with_details(whole, hidden=re.findall(r"[0-9]+|\?", shape).index("?"))
    question = question_about(kind, line, operations)
    if entry.get("squared"):
        return with_details(question, squared=True)
    if kind == "case_notes":
        named = dict(zip("abc", question.dice, strict=False))
        dice = tuple(named[letter] for letter in STORIES[entry["story"]].order)
        return with_details(replace(question, dice=dice), story=entry["story"])
    return _with_slip(question, entry["slip"]) if kind == "find_slip" else question


def _roll(entry: Mapping[str, Any], plain: Question) -> Question:
    roll = as_roll(plain, tuple(entry.get("dice", plain.dice)))
    return replace(
        roll,
        fewest=len(roll.dice) if roll.kind == "every_die" else roll.fewest,
        must_use=Operation(entry["must_use"]) if "must_use" in entry else None,
        brackets=entry.get("brackets", False),
        fact=None,
    )


def _with_slip(plain: Question, slip: str) -> Question:
    text, _, said = slip.replace(" ", "").partition("=")
    fact, calculation = Fact.read(text), read_line(plain.details["line"]).calculation
    for place in range(len(plain.dice) - 1):
        shown: list[Step] = []
        robots_steps(calculation, shown, place, int(said))
        steps = [[f"{s.left}{s.operation}{s.right}", s.result] for s in shown]
        if len(steps) == len(plain.dice) - 1 and steps[place][0] == text:
            return with_details(replace(plain, fact=fact), steps=steps, false=place)
    raise ValueError(f"the robot cannot make the slip {slip} in {plain.details['line']}")
