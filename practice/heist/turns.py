"""A pupil rolls, cracks a code or passes. Each request names its roll, so a repeat does nothing."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from classrooms.changes import Topic, announce
from classrooms.models import Pupil
from classrooms.prepared import prepared
from classrooms.quick_writes import save_fields
from games.arithmetic.calculation import read_operations
from games.pad import Entry, Judgement, judge
from games.working_out.asking import Asked, slip_in
from practice.attempts.recording import record_attempt
from practice.course.ratings import update_rating
from practice.exercises.question import Question
from practice.heist import codes
from practice.heist.highlights import note_clever, note_hard
from practice.heist.paying import roll_id
from practice.heist.standing import Standing, standing_of
from practice.models import Attempt
from practice.models.heists import HeistAgent
from practice.rewards.effort import Effort, Work
from practice.runs.working_out import with_help

# Nobody has looked at the dice sooner, so passing is a double tap or a hunt for an easy roll.
LOOKING = timedelta(seconds=3)


@dataclass(frozen=True)
class Turn:
    standing: Standing
    pupil: Pupil
    agent: HeistAgent

    @property
    def roll(self) -> UUID:
        return roll_id(self.standing.heist, self.agent, self.agent.rolls)

    @property
    def question(self) -> Question | None:
        return Question.from_json(self.agent.question) if self.agent.question else None

    @property
    def lasers(self) -> int:
        """What the open roll is worth."""
        return codes.lasers_for(self.agent.saved or codes.DICE)


@dataclass(frozen=True)
class Outcome:
    """Of an answer or a pass. `turn` is as it stands afterwards."""

    turn: Turn
    question: Question
    judgement: Judgement | None = None
    closed: bool = False
    lasers: int = 0


@prepared
def _agent(heist: int, pupil: int) -> QuerySet[HeistAgent]:
    return HeistAgent.objects.filter(heist=heist, pupil=pupil)


@prepared
def _waiting_agent(agent: int, rolls: int) -> QuerySet[HeistAgent]:
    return HeistAgent.objects.select_for_update().filter(pk=agent, rolls=rolls)


def turn_of(standing: Standing | None, pupil: Pupil) -> Turn | None:
    found = _agent(standing.heist.pk, pupil.pk) if standing else []
    return Turn(standing, pupil, found[0]) if standing and found else None


def join_heist(*, pupil: Pupil, sharing: int = 1) -> Turn | None:
    """None unless one is running. `sharing` counts the pupils at the tablet."""
    standing = standing_of(pupil.classroom)
    if not standing or standing.over:
        return None
    if turn := turn_of(standing, pupil):
        return turn
    level = codes.first_level(update_rating(pupil=pupil).overall)
    with transaction.atomic():
        standing = standing_of(pupil.classroom, lock=True)
        if not standing or standing.over:
            return None
        first = {"level": level, "joined_at": timezone.now(), "dealt_at": standing.clock}
        agent, new = standing.heist.agents.get_or_create(pupil=pupil, defaults=first)
        if new:
            standing.way.join(sharing)
            _save(standing)
            announce(Topic.LASERS.of(pupil.classroom_id), Topic.LESSON.of(pupil.classroom_id))
    return Turn(standing, pupil, agent)


def roll_dice(*, turn: Turn, rng: random.Random | None = None) -> Turn:
    """A roll that is open stays. The search for a code holds no lock."""
    standing, agent = turn.standing, turn.agent
    if agent.question:
        return turn
    question = codes.deal(
        saved=agent.saved,
        level=agent.level,
        operations=read_operations(standing.heist.operations),
        faces=standing.heist.faces,
        wanted=standing.way.wanted,
        rng=rng or random.Random(),
    )
    with transaction.atomic():
        for agent in _waiting_agent(turn.agent.pk, turn.agent.rolls):
            if not agent.question:
                agent.question, agent.dealt_at = question.to_json(), standing.clock
                save_fields(agent, "question", "dealt_at")
    return Turn(standing, turn.pupil, agent)


@transaction.atomic
def submit_steps(*, pupil: Pupil, roll: str, text: str) -> Outcome | None:
    """None if that roll is over. One that was open when the heist ended is still recorded."""
    if not (turn := _locked_turn(pupil, roll)) or not (question := turn.question):
        return None
    # The pad has no line here: with lines, the checker would work out every guess for the pupil.
    entry = Entry(text if "=" in text else "", tapped=True)
    judgement = judge(entry, dice=question.dice, code=question.code, operations=question.operations)
    if not entry.text or judgement.on_the_way:
        return Outcome(turn, question, judgement)
    attempts = _record(turn, question, Attempt.Action.CALCULATION, text, judgement)
    if judgement.correct:
        return Outcome(turn, question, judgement, True, _close(turn, question, attempts))
    # The verdict on a slip opens the help.
    if about := slip_in(judgement)[0]:
        _note_help(turn, about)
    return Outcome(turn, question, judgement)


@transaction.atomic
def pass_roll(*, pupil: Pupil, roll: str) -> Outcome | None:
    """It ends the turn, and costs the class nothing."""
    if not (turn := _locked_turn(pupil, roll)) or not (question := turn.question):
        return None
    if timedelta() <= turn.standing.clock - turn.agent.dealt_at < LOOKING:
        return Outcome(turn, question)
    _close(turn, question, _record(turn, question, Attempt.Action.GIVE_UP))
    return Outcome(turn, question, closed=True)


@transaction.atomic
def open_help(*, pupil: Pupil, about: Asked) -> None:
    turn = turn_of(standing_of(pupil.classroom, lock=True), pupil)
    if turn and turn.agent.question:
        _note_help(turn, about)


def _locked_turn(pupil: Pupil, roll: str) -> Turn | None:
    turn = turn_of(standing_of(pupil.classroom, lock=True), pupil)
    return turn if turn and str(turn.roll) == roll else None


def _note_help(turn: Turn, about: Asked) -> None:
    turn.agent.helped = with_help(turn.agent.helped, about)
    save_fields(turn.agent, "helped")


def _record(
    turn: Turn, question: Question, action: str, text: str = "", judged: Judgement | None = None
) -> list[Attempt]:
    return record_attempt(
        pupil=turn.pupil,
        source=Attempt.Source.GAME,
        roll=turn.roll,
        question=question,
        action=action,
        hints=0,
        now=timezone.now(),
        answer=text,
        judgement=judged,
        helped=turn.agent.helped,
    )


def _close(turn: Turn, question: Question, attempts: Sequence[Attempt]) -> int:
    """Returns the lasers that it opens. What the rule for stamps calls a guess opens none."""
    standing, agent, last = turn.standing, turn.agent, attempts[-1]
    took = max(standing.clock - agent.dealt_at, timedelta())
    since = min(last.created_at - took, attempts[0].created_at)
    [effort] = Work.of(attempts, since=since).efforts
    lasers = turn.lasers if effort is Effort.SOLVED and not standing.over else 0
    seconds = took.total_seconds()
    agent.level = codes.next_level(agent.level, lasers=lasers, seconds=seconds)
    agent.saved = codes.dice_saved(len(question.dice), last.dice_used) if lasers else 0
    agent.rolls, agent.question, agent.helped = agent.rolls + 1, {}, []
    agent.misses = 0 if lasers else agent.misses + 1
    agent.opened_at = last.created_at if lasers else agent.opened_at
    save_fields(agent, "level", "saved", "rolls", "question", "helped", "misses", "opened_at")
    if lasers:
        note_hard(standing.heist, question)
        _open_lasers(standing, lasers, attempts)
        _save(standing)
    return lasers


def _open_lasers(standing: Standing, lasers: int, attempts: Sequence[Attempt]) -> None:
    heist, way = standing.heist, standing.way
    before = _told_to_tablets(standing)
    if not way.opened:
        heist.ends_at = standing.clock + timedelta(seconds=way.seconds)
    after = way.seconds - standing.seconds_to_end
    way.crack(lasers=lasers, used=attempts[-1].used, after=after)
    note_clever(heist, attempts, after)
    announce(Topic.LASERS.of(heist.classroom_id))
    if _told_to_tablets(standing) != before:
        announce(Topic.HEIST.of(heist.classroom_id))


def _told_to_tablets(standing: Standing) -> tuple[object, ...]:
    """Not each laser: a whole class would ask again every time."""
    way = standing.way
    return bool(way.opened), way.room, way.wanted


def _save(standing: Standing) -> None:
    standing.heist.way = vars(standing.way)
    save_fields(standing.heist, "way", "ends_at", "clever", "hardest")
