"""A class list between reading and saving. It lives only in the preview's form."""

import base64
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from django.core import signing

from classrooms.models import NAME_LENGTH, Classroom, Teacher
from classrooms.names import Name
from classrooms.rosters.labels import ENCODINGS
from classrooms.rosters.matching import Answer, ListedClass, compare
from classrooms.rosters.reader import read_roster
from classrooms.rosters.roster import Choices, Entry, Remark, Shown
from classrooms.rosters.vocabulary import Column
from classrooms.school_year import in_use
from classrooms.text import class_key, tidy

MOST_REMARKS = 50
REMARKS = ["problems", "warnings", "notes"]


@dataclass
class Draft:
    # The file in base 64, or the pasted text, to be read again after another choice.
    source: str
    pasted: bool
    class_name: str
    columns: list[Shown]
    # Of the headings, as in `Roster`, like the next two.
    fingerprint: str
    guessed: bool
    encoding: str
    # Of the headings that the list had when it was first read.
    first_fingerprint: str
    # The teacher has changed the columns, or whether there are headings.
    chosen: bool
    # By their place in the list as it was read, which the form's fields are named after.
    entries: dict[int, Entry]
    problem_count: int
    problems: list[Remark]
    warnings: list[Remark]
    notes: list[Remark]
    # By `Place.question`.
    answers: dict[str, str] = field(default_factory=dict)

    @classmethod
    def read(
        cls,
        content: bytes | str,
        *,
        teacher: Teacher,
        class_name: str,
        choices: Choices | None = None,
    ) -> "Draft":
        """`class_name` serves the rows that name no class, or the one class that the list names."""
        remembered = {
            layout.fingerprint: tuple(map(Column, layout.columns.split(",")))
            for layout in teacher.list_layouts.all()
        }
        roster = read_roster(content, choices, remembered, for_one_class=bool(class_name))
        named = {class_key(entry.classroom) for entry in roster.entries}
        known = {class_key(one.name) for one in in_use().filter(teachers=teacher)}
        renamed = class_name and len(named) == 1 and not named & known
        return cls(
            source=content if isinstance(content, str) else base64.b64encode(content).decode(),
            pasted=isinstance(content, str),
            class_name=class_name,
            columns=roster.columns,
            fingerprint=roster.fingerprint,
            first_fingerprint=roster.fingerprint,
            guessed=roster.guessed,
            encoding=roster.encoding,
            chosen=bool(choices and choices.headings is not None),
            entries={
                index: one._replace(classroom=class_name) if renamed or not one.classroom else one
                for index, one in enumerate(roster.entries)
            },
            problem_count=len(roster.problems),
            **{kind: getattr(roster, kind)[:MOST_REMARKS] for kind in REMARKS},
        )

    def sealed(self) -> str:
        rows = [
            [index, one.line, one.name.first, one.name.last, one.classroom, one.group]
            for index, one in self.entries.items()
        ]
        content = vars(self) | {"entries": rows, "answers": {}}
        return signing.dumps(content, salt=__name__, compress=True)

    @classmethod
    def unsealed(cls, text: str) -> "Draft | None":
        try:
            content = dict(**signing.loads(text, salt=__name__))
        except (signing.BadSignature, UnicodeError, TypeError):  # the last: from before an upgrade
            return None
        content["columns"] = [Shown(Column(kind), *rest) for kind, *rest in content["columns"]]
        content["entries"] = {
            index: Entry(line, Name(first, last), *rest)
            for index, line, first, last, *rest in content["entries"]
        }
        for kind in REMARKS:
            content[kind] = [Remark(*one) for one in content[kind]]
        return cls(**content)

    def read_again(self, form: Mapping[str, Any], *, teacher: Teacher) -> "Draft | None":
        """If the teacher has changed how the list is to be read. Raises Unreadable."""
        before = tuple(column.kind for column in self.columns)
        columns = tuple(
            Column(given) if (given := form.get(f"column-{place}")) in list(Column) else kind
            for place, kind in enumerate(before)
        )
        headings = {"yes": True, "no": False}.get(form.get("headings", ""), bool(self.fingerprint))
        encoding = form["encoding"] if form.get("encoding") in ENCODINGS else self.encoding
        if (columns, headings, encoding) == (before, bool(self.fingerprint), self.encoding):
            return None
        # What the teacher has not touched is guessed again: other letters may reveal the headings.
        touched = self.chosen or (columns, headings) != (before, bool(self.fingerprint))
        settled = columns != before or (self.chosen and not self.guessed)
        named = {entry.classroom for entry in self.entries.values()}
        typed = _typed(form, "class-0", self.class_name)
        again = self.read(
            self.source if self.pasted else base64.b64decode(self.source),
            teacher=teacher,
            class_name=typed if len(named) == 1 and typed not in named else self.class_name,
            choices=Choices(columns if settled else (), headings if touched else None, encoding),
        )
        return replace(again, first_fingerprint=self.first_fingerprint)

    def remember(self, *, teacher: Teacher) -> None:
        if self.chosen and self.fingerprint:
            columns = ",".join(column.kind for column in self.columns)
            teacher.list_layouts.update_or_create(
                fingerprint=self.fingerprint, defaults={"columns": columns}
            )
        elif self.chosen:
            # What was taken for headings is a pupil.
            teacher.list_layouts.filter(fingerprint=self.first_fingerprint).delete()

    def correct(self, form: Mapping[str, Any]) -> None:
        """Takes over what the teacher changed and pressed in the preview."""
        leaders: dict[str, int] = {}
        for index, entry in list(self.entries.items()):
            # A class's fields are named after its first entry.
            leader = str(leaders.setdefault(class_key(entry.classroom), index))
            first = _typed(form, f"first-{index}", entry.name.first)
            last = _typed(form, f"last-{index}", entry.name.last)
            if not first or (last and form.get("swap") == leader):
                first, last = last, first
            dropped = form.get("drop") == leader or form.get("only", leader) != leader
            if dropped or not first or f"skip-{index}" in form:
                del self.entries[index]
            else:
                classroom = _typed(form, f"class-{leader}", entry.classroom)
                self.entries[index] = entry._replace(name=Name(first, last), classroom=classroom)
        self.answers = {key: form[key] for key in form if key.startswith("answer-")}

    def plan(
        self, *, teacher: Teacher, prefer: Classroom | None, strict: bool = False
    ) -> list[ListedClass]:
        """With `strict`, a doubt that the teacher has not been shown has no answer."""
        classes = compare(teacher=teacher, entries=self.entries.items(), prefer=prefer)
        for place in (place for listed in classes for place in listed.doubts):
            given = self.answers.get(place.question, "")
            if given in list(Answer):
                place.answer = Answer(given)
            elif strict:
                place.answer = None
        return classes


def _typed(form: Mapping[str, Any], key: str, otherwise: str) -> str:
    return tidy(form[key][: 4 * NAME_LENGTH])[:NAME_LENGTH] if key in form else otherwise
