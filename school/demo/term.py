"""Four weeks in the demo class, lesson by lesson."""

import random
from collections.abc import Callable, Iterable
from dataclasses import asdict
from datetime import date, datetime, timedelta
from itertools import count, islice
from uuid import UUID

from django.urls import reverse
from django.utils import timezone

from classrooms.enrolment import pupils_of
from classrooms.models import Classroom
from games.arithmetic.facts import Fact
from games.tables.options import Options
from practice.attempts.reading import EVERYTHING, activity_of, counts_of, midnight
from practice.calls.calling import drop_calls
from practice.course.practise import start_adaptive
from practice.course.progress import next_mission, start_mission
from practice.drills.assigning import set_drill
from practice.drills.presets import PRESETS
from practice.drills.starting import start_drill
from practice.exercises.mixes import Mix
from practice.exercises.recall import recall_mix
from practice.models import Drill, Run
from practice.play.play_now import play_now
from practice.reports.advice import advice_for, follow_advice
from practice.simulation.pupil import Habits
from school.demo.pupils import Child, play_to_the_end

SCHOOL_DAYS = 20
HARD_FACTS = recall_mix(list(map(Fact.read, ["7*8", "6*9", "54/6", "63/7"])))


class Term:
    def __init__(self, classroom: Classroom) -> None:
        self.classroom = classroom
        self.children = {pupil.name: Child(pupil) for pupil in pupils_of(classroom)}
        self.rng = random.Random(1)
        earlier = (timezone.localdate() - timedelta(days=n) for n in count(1))
        self.days = sorted(islice((day for day in earlier if day.weekday() < 5), SCHOOL_DAYS))

    def simulate(self) -> None:
        everyone = list(self.children.values())
        self.mission(0, everyone)
        self.lesson(1, self.preset(1, "times"), everyone)
        self.lesson(3, self.drill(3, "Hard facts", HARD_FACTS, 8), everyone)
        self.lesson(5, self.preset(5, "divide", 10), everyone)
        self.lesson(7, self.preset(7, "brackets"), everyone)
        jun = self.children["Jun"]
        # It takes rolls with a choice of operations to show that one is avoided.
        avoiding = [child for child in everyone if child.mind.habits.avoids]
        for day in (2, 4, 6, 8):
            self.work(day, avoiding, self.practise)
        self.help_with(9, "avoids-multiply", jun)
        for day in (11, 14):
            self.work(day, [jun], self.practise)
        self.mission(10, everyone)
        # Lena is away from here on.
        present = [child for child in everyone if child.pupil.name != "Lena"]
        self.lesson(13, self.drill(13, "Hard facts again", HARD_FACTS, 12), present)
        self.work(17, present, self.practise)
        self.mission(18, present[::2])
        # Still open, and not yet done by the pupil whom visitors sign in as.
        self.lesson(
            19, self.preset(19, "mixed", due=timezone.localdate() + timedelta(5)), present[5:]
        )
        self.game(["Ada", "Emre", "Ben", "Goran"])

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

    def work(
        self, day: int, children: Iterable[Child], start: Callable[[Child, datetime], Run | None]
    ) -> None:
        for child in children:
            now = self.morning(day) + timedelta(minutes=self.rng.randint(2, 10))
            if run := start(child, now):
                child.work_through(run, now)

    def practise(self, child: Child, now: datetime) -> Run:
        return start_adaptive(pupil=child.pupil, now=now)

    def lesson(self, day: int, drill: Drill, children: Iterable[Child]) -> None:
        def start(child: Child, now: datetime) -> Run:
            return start_drill(pupil=child.pupil, drill=drill, rng=child.rng, now=now)

        self.work(day, children, start)

    def mission(self, day: int, children: Iterable[Child]) -> None:
        def start(child: Child, now: datetime) -> Run | None:
            if not (stop := next_mission(child.pupil)):
                return None
            return start_mission(pupil=child.pupil, mission=stop.mission, rng=child.rng, now=now)

        self.work(day, children, start)

    def help_with(self, day: int, finding: str, child: Child) -> None:
        """The teacher follows a finding, and the simulated child is made to drop the habit."""
        pupils = [child.pupil]
        found = advice_for(counts_of(pupils), activity_of(pupils), EVERYTHING)
        child.mind.habits = Habits()
        for advice in (each for each in found if each.key == finding):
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
        self.classroom.set_games.create(settings=asdict(options))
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
