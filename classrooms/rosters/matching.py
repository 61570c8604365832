"""Compares a class list with a teacher's classes: who is new, who is here already, who may be."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from enum import StrEnum

from classrooms.enrolment import MOST_PUPILS
from classrooms.models import NAME_LENGTH, Classroom, Pupil, Teacher
from classrooms.names import Name
from classrooms.rosters.roster import Entry
from classrooms.text import class_key, folded, unaccented

NEARLY_EQUAL = 0.85


class Answer(StrEnum):
    """What to do with a name that may be a pupil who is already there."""

    KEEP = "keep"
    # Take the list's spelling and class.
    UPDATE = "update"
    ADD = "add"


@dataclass
class Place:
    """One entry of the list, and what will become of it."""

    index: int
    entry: Entry
    pupil: Pupil | None = None
    in_doubt: bool = False
    # Stays None where only the teacher can know.
    answer: Answer | None = Answer.ADD
    elsewhere: bool = False

    @property
    def question(self) -> str:
        """The form field for the answer. It names the pupil, so it never fits another pair."""
        return f"answer-{self.index}-{self.pupil.uid.hex if self.pupil else ''}"


@dataclass
class ListedClass:
    """The entries for one class, which may not exist yet."""

    name: str
    classroom: Classroom | None
    places: list[Place] = field(default_factory=list)
    not_listed: list[Pupil] = field(default_factory=list)

    @property
    def new(self) -> list[Place]:
        return [place for place in self.places if place.pupil is None]

    @property
    def matched(self) -> list[Place]:
        return [place for place in self.places if place.pupil and not place.in_doubt]

    @property
    def namesakes(self) -> list[Name]:
        times = Counter(place.entry.name.key for place in self.places)
        names = {place.entry.name.key: place.entry.name for place in self.new}
        return [name for key, name in names.items() if times[key] > 1]

    @property
    def groups(self) -> dict[str, list[Place]]:
        found: dict[str, tuple[str, list[Place]]] = {}
        for place in self.places:
            for name in filter(None, map(str.strip, re.split("[,;，、]", place.entry.group))):
                found.setdefault(folded(name), (name[:NAME_LENGTH], []))[1].append(place)
        return dict(found.values())

    @property
    def doubts(self) -> list[Place]:
        return [place for place in self.places if place.in_doubt]


def compare(
    *, teacher: Teacher, entries: Iterable[tuple[int, Entry]], prefer: Classroom | None = None
) -> list[ListedClass]:
    """`prefer` wins where two of the teacher's classes have one name."""
    classrooms = list(teacher.classrooms.prefetch_related("pupils"))
    current = [one for one in classrooms if one.archived_at is None or one == prefer]
    named = {class_key(one.name): one for one in sorted(current, key=lambda one: one == prefer)}
    classes: dict[str, ListedClass] = {}
    for index, entry in entries:
        key = class_key(entry.classroom)
        if key not in classes:
            known = named.get(key)
            classes[key] = ListedClass(known.name if known else entry.classroom, known)
        classes[key].places.append(Place(index, entry))
    for listed in classes.values():
        _match_within(listed)
    _match_across(list(classes.values()), classrooms)
    return list(classes.values())


def _name_of(pupil: Pupil) -> Name:
    return Name(pupil.first_name, pupil.last_name)


def _words(text: str) -> list[str]:
    """Blind to accents, hyphens, order, and ue for ü."""
    letters = re.sub("(?<=[aou])e|['’]", "", unaccented(text))
    return sorted(re.findall(r"\w+", letters))


def _spelled_alike(one: Name, other: Name) -> bool:
    return _words(str(one)) == _words(str(other))


def _shortened(one: Name, other: Name) -> bool:
    """As "Mia" or "Mia K." beside "Mia Koch"."""
    short, long = sorted(("".join(_words(name.last)) for name in (one, other)), key=len)
    return len(short) < 2 and long.startswith(short) and _words(one.first) == _words(other.first)


def _similar(one: Name, other: Name) -> bool:
    fewer, more = sorted((set(_words(str(name))) for name in (one, other)), key=len)
    if len(fewer) > 1 and fewer < more:
        return True
    match = SequenceMatcher(a=one.key, b=other.key)
    return match.quick_ratio() >= NEARLY_EQUAL and match.ratio() >= NEARLY_EQUAL


def _match_within(listed: ListedClass) -> None:
    pupils = (
        sorted(listed.classroom.pupils.all(), key=lambda one: one.pk) if listed.classroom else []
    )
    waiting = _by_key(pupils)
    for place in listed.places:
        if same := waiting[place.entry.name.key]:
            place.pupil, place.answer = same.pop(0), Answer.KEEP
    listed.not_listed = [pupil for rest in waiting.values() for pupil in rest]
    if len(listed.places) <= MOST_PUPILS:
        _pair(listed, _spelled_alike, Answer.KEEP)
        _pair(listed, _shortened, Answer.KEEP)
        # Twins may differ by a single letter, so nothing is suggested.
        _pair(listed, _similar, None)


def _pair(
    listed: ListedClass, alike: Callable[[Name, Name], bool], suggested: Answer | None
) -> None:
    fits = [
        (place, pupil)
        for place in listed.new
        for pupil in listed.not_listed
        if alike(place.entry.name, _name_of(pupil))
    ]
    rivals = Counter(side for place, pupil in fits for side in (place.index, pupil))
    for place, pupil in fits:
        if place.pupil is None and pupil in listed.not_listed:
            listed.not_listed.remove(pupil)
            place.pupil, place.in_doubt = pupil, True
            place.answer = suggested if rivals[place.index] == rivals[pupil] == 1 else None


def _match_across(classes: Sequence[ListedClass], classrooms: Sequence[Classroom]) -> None:
    """A new name that stands in another of the teacher's classes may be a child who moved."""
    in_list = {listed.classroom for listed in classes}
    dropped = [pupil for listed in classes for pupil in listed.not_listed]
    others = [pupil for one in classrooms if one not in in_list for pupil in one.pupils.all()]
    waiting = _by_key(dropped + others)
    for listed in classes:
        for place in listed.new:
            name = place.entry.name
            # Many children share a first name. A Chinese name is whole without a last name.
            whole = name.last or name.first[0] >= "\u3400"
            if whole and (same := waiting[name.key]):
                place.pupil, place.in_doubt, place.elsewhere = same.pop(0), True, True
                place.answer = Answer.UPDATE if place.pupil.classroom in in_list else None
    claimed = {place.pupil for listed in classes for place in listed.doubts}
    for listed in classes:
        listed.not_listed = [pupil for pupil in listed.not_listed if pupil not in claimed]


def _by_key(pupils: Iterable[Pupil]) -> defaultdict[str, list[Pupil]]:
    found = defaultdict(list)
    for pupil in pupils:
        found[_name_of(pupil).key].append(pupil)
    return found
