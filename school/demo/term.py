"""A term in the demo class, lesson by lesson."""

import random
from collections.abc import Iterable
from datetime import date, datetime, timedelta
from itertools import count, islice
from uuid import UUID

from django.urls import reverse
from django.utils import timezone

from classrooms.enrolment import pupils_of
from classrooms.models import Classroom
from games.arithmetic.calculation import ALL, read_operations
from games.arithmetic.facts import Fact
from games.arithmetic.puzzles import Kind, Recipe
from games.tables.options import Options
from practice.assignments.setting import set_work
from practice.assignments.tasks import GameTask
from practice.attempts.reading import Scope, activity_of, counts_of, midnight
from practice.calls.calling import drop_calls
from practice.course.order import STUCK_AFTER
from practice.course.progress import route_of
from practice.drills.assigning import set_drill
from practice.drills.presets import PRESETS
from practice.drills.starting import start_drill
from practice.exercises.mixes import Mix
from practice.exercises.recall import recall_mix
from practice.models import Drill
from practice.play.play_now import play_now
from practice.reports.advice import Advice, advice_for, follow_advice
from practice.simulation.pupil import Habits
from school.demo.pupils import Child, play_to_the_end

SCHOOL_DAYS = 60
# The overview looks back to about this day.
OVERVIEW_BEGINS = 31
MOST_GOES = 5
HARD_FACTS = recall_mix(list(map(Fact.read, ["7*8", "6*9", "54/6"])))


def _rolls(sign: str) -> Mix:
    """It takes rolls that leave the choice to the pupil to show that an operation is avoided."""
    return Mix.cracking(Recipe(ALL, read_operations(sign), 3, 9, 1, 30, frozenset({Kind.CRACK})))


class Term:
    def __init__(self, classroom: Classroom) -> None:
        self.classroom = classroom
        self.children = {pupil.name: Child(pupil) for pupil in pupils_of(classroom)}
        self.rng = random.Random(1)
        earlier = (timezone.localdate() - timedelta(days=n) for n in count(1))
        self.days = sorted(islice((day for day in earlier if day.weekday() < 5), SCHOOL_DAYS))

    def simulate(self) -> None:
        """Every answer delays the first start, so the pupils work far less than a real class."""
        everyone, named = list(self.children.values()), self.children
        self.check(0, everyone, grown=False)
        # The class takes turns at a few tablets.
        for week in range(6):
            self.today(5 * week + 2, [named["Ada"], *everyone[1 + week % 3 :: 3]])
        self.lesson(31, times := self.drill(31, "Cracking with ×", _rolls("*"), 8), everyone)
        self.help_with(33, "avoids-multiply", named["Jun"], shows_in=times)
        self.lesson(37, shares := self.drill(37, "Cracking with ÷", _rolls("/"), 8), everyone)
        self.lesson(42, facts := self.drill(42, "Hard facts", HARD_FACTS, 18), everyone)
        self.lesson(46, brackets := self.preset(46, "brackets"), everyone)
        # Lena is away from here on.
        present = [child for child in everyone if child is not named["Lena"]]
        self.today(51, [named[name] for name in ("Ada", "Goran", "Idris", "Jun")])
        self.breeze(range(50, 54), named["Emre"])
        self.flounder(54, named["Noor"])
        self.check(57, present, grown=True)
        # Still open, and not yet done by the pupil whom visitors sign in as.
        due = timezone.localdate() + timedelta(5)
        self.lesson(59, self.preset(59, "mixed", due=due), present[7:])
        self.game(["Ada", "Emre", "Ben", "Goran"])
        # Last, since any other work can thin the evidence out, but dated before Lena left.
        for finding, name, drill in [
            ("avoids", "Ben", shares),
            ("facts", "Chloé", facts),
            ("slips", "Lena", facts),
            ("brackets", "Dario", brackets),
            ("hints", "Goran", times),
            ("gives_up", "Idris", times),
        ]:
            self.until_found(47, finding, named[name], drill)

    def morning(self, day: int) -> datetime:
        return midnight(self.days[day]) + timedelta(hours=9)

    def uid(self) -> UUID:
        """A drill's id seeds its puzzles, so every demo gets the same ones."""
        return UUID(int=self.rng.getrandbits(128))

    def preset(self, day: int, key: str, length: int = 8, due: date | None = None) -> Drill:
        return self.drill(day, str(PRESETS[key].title), PRESETS[key].mix, length, due)

    def drill(
        self,
        day: int,
        title: str,
        mix: Mix,
        length: int,
        due: date | None = None,
    ) -> Drill:
        return set_drill(
            classroom=self.classroom,
            title=title,
            mix=mix,
            length=length,
            due_on=due or self.days[day + 2],
            uid=self.uid(),
            now=self.morning(day),
        )

    def lesson(self, day: int, drill: Drill, children: Iterable[Child]) -> None:
        for child in children:
            now = self.morning(day) + timedelta(minutes=self.rng.randint(2, 10))
            # So that how a drill goes does not hang on the weekday on which the demo starts.
            child.rng.seed(f"{child.pupil.name} {day}")
            run = start_drill(pupil=child.pupil, drill=drill, rng=child.rng, now=now)
            child.work_through(run, now)

    def check(self, day: int, children: Iterable[Child], *, grown: bool) -> None:
        for child in children:
            child.sit_check(self.morning(day), grown=grown)

    def today(self, day: int, children: Iterable[Child]) -> None:
        for child in children:
            child.do_today(self.morning(day))

    def breeze(self, days: Iterable[int], child: Child) -> None:
        child.scripted = 1
        for day in days:
            route = route_of(child.pupil)
            stop = next(s for s in route if s.open and not (s.mastered or s.last or s.outgrown))
            child.go_at(stop.mission, self.morning(day))
        child.scripted = None

    def flounder(self, day: int, child: Child) -> None:
        child.scripted, now = 0.3, self.morning(day)
        stop = next(s for s in route_of(child.pupil) if s.open and not (s.mastered or s.outgrown))
        for _ in range(STUCK_AFTER):
            now = child.go_at(stop.mission, now)
        child.scripted = None

    def until_found(self, day: int, finding: str, child: Child, drill: Drill) -> list[Advice]:
        """One drill does not always give enough evidence, so the child may do it again."""
        pupils, now = [child.pupil], self.morning(day)
        scope = Scope(first=self.days[OVERVIEW_BEGINS])
        for _ in range(MOST_GOES):
            everything = advice_for(counts_of(pupils, scope), activity_of(pupils), scope)
            if found := [each for each in everything if each.key.startswith(finding)]:
                return found
            run = start_drill(pupil=child.pupil, drill=drill, graded=False, rng=child.rng, now=now)
            now = child.work_through(run, now)
        return []

    def help_with(self, day: int, finding: str, child: Child, *, shows_in: Drill) -> None:
        """The teacher follows a finding, and the simulated child is made to drop the habit."""
        found = self.until_found(day - 1, finding, child, shows_in)
        child.mind.habits = Habits()
        for advice in found:
            drill = follow_advice(
                classroom=self.classroom,
                advice=advice,
                shown=[str(child.pupil.uid)],
                occasion=self.uid(),
                now=self.morning(day),
            )
            if drill:
                self.lesson(day, drill, [child])

    def game(self, names: list[str]) -> None:
        """Played just now, since tables keep real time."""
        options = Options(short=True)
        set_work(classroom=self.classroom, task=GameTask(options))
        players = {self.children[name].pupil: self.children[name] for name in names}
        for table in play_now(
            classroom=self.classroom,
            occasion=self.uid(),
            tablets=[[pupil] for pupil in players],
            size=2,
            by_results=False,
            options=options,
        ):
            play_to_the_end(table, players)
            drop_calls(path=reverse("practice:table", args=[table.uid]))
