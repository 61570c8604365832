"""Simulated classes play the heist. How long a pupil takes is our guess, not a measurement."""

import heapq
import math
import random
from dataclasses import dataclass
from statistics import fmean

from games.arithmetic.calculation import ALL, spell
from games.pad import Entry, judge
from practice.exercises.question import Question
from practice.heist import codes
from practice.heist.way import Way
from practice.simulation.pupil import SimulatedPupil

# Reading what happened, and tapping on.
_BETWEEN_TURNS = 4


@dataclass(frozen=True)
class Played:
    # Lasers a minute, for a pupil of the weakest and of the strongest third.
    weakest: float
    strongest: float
    # The share of the time that the class needed. None if the guard came first.
    needed: float | None
    share_of_way: float


@dataclass
class _Agent:
    pupil: SimulatedPupil
    level: float
    saved: int = 0
    lasers: int = 0


def play(
    seed: int, *, size: int = 27, minutes: int = 10, rated: bool = True, own_level: bool = True
) -> Played:
    """Unless `rated`, nothing is known of the pupils. Without `own_level` all get like codes."""
    rng = random.Random(seed)
    way, agents = Way(60 * minutes, dict.fromkeys("+-*/", 1)), []
    for skill in sorted(rng.random() for _ in range(size)):
        rating = rng.gauss(3 * skill - 1.2, 0.6) if rated and own_level else -0.2
        agents.append(_Agent(SimulatedPupil(skill, rng), codes.first_level(rating)))
        way.join(1)
    # When each pupil's roll is over, with the lasers and the operations that it brings.
    due = [(rng.uniform(0, 10), number, 0, "") for number in range(size)]
    heapq.heapify(due)
    began = math.inf
    while not way.won and due[0][0] < began + way.seconds:
        now, number, lasers, used = heapq.heappop(due)
        agent = agents[number]
        if lasers:
            began, agent.lasers = min(began, now), agent.lasers + lasers
            way.crack(lasers=lasers, used=used, after=now - began)
        question = codes.deal(
            saved=agent.saved,
            level=agent.level,
            operations=ALL,
            faces=9,
            wanted=way.wanted,
            rng=rng,
        )
        seconds, dice_used, used = _work(agent.pupil, question, rng)
        lasers = codes.lasers_for(len(question.dice)) if dice_used else 0
        agent.saved = codes.dice_saved(len(question.dice), dice_used) if dice_used else 0
        if own_level:
            agent.level = codes.next_level(agent.level, lasers=lasers, seconds=seconds)
        heapq.heappush(due, (now + seconds + _BETWEEN_TURNS * (not lasers), number, lasers, used))
    third, played = max(size // 3, 1), (way.won_after or way.seconds) / 60
    return Played(
        weakest=fmean(agent.lasers for agent in agents[:third]) / played,
        strongest=fmean(agent.lasers for agent in agents[-third:]) / played,
        needed=way.won_after / way.seconds if way.won_after else None,
        share_of_way=way.share,
    )


def _work(pupil: SimulatedPupil, question: Question, rng: random.Random) -> tuple[float, int, str]:
    """The seconds taken, the dice used (0 for passing) and the operations."""
    assert question.fewest
    slow, steps = 1 - pupil.skill, question.fewest - 1
    search = math.comb(len(question.dice), question.fewest) ** 0.3 * 2.5 ** (steps - 1)
    thinking = search * (2 + 5 * slow) * (1 + question.code / 100)
    seconds, searching = 0.0, True
    for move in pupil.moves(question, hints=False):
        tapping = steps * (3 + 4 * slow)
        seconds += (thinking * searching + tapping) * rng.lognormvariate(0, 0.35)
        if not move.text:
            break
        entry = Entry(move.text, move.tapped)
        judged = judge(entry, dice=question.dice, code=question.code, operations=ALL)
        if judged.correct:
            return seconds, judged.dice_used, spell(judged.operations)
        # A slip is mended without searching again.
        searching = not judged.slips
    return seconds, 0, ""
