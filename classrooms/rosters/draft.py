"""A class list between reading and saving.

It lives in the preview's form and nowhere on the server, and holds only names and classes.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from django.core import signing

from classrooms.models import NAME_LENGTH, Classroom, Teacher
from classrooms.names import Name
from classrooms.rosters.matching import Answer, Group, compare
from classrooms.rosters.roster import Entry, Remark, Roster
from classrooms.school_year import in_use
from classrooms.text import class_key, tidy

MOST_REMARKS = 50


@dataclass
class Draft:
    # By their place in the list as it was read, which the form's fields are named after.
    entries: dict[int, Entry]
    problems: list[Remark]
    notes: list[Remark]
    problem_count: int
    # By `Place.question`.
    answers: dict[str, str] = field(default_factory=dict)

    @classmethod
    def of(cls, roster: Roster, *, teacher: Teacher, class_name: str) -> "Draft":
        """`class_name` serves the rows that name no class, or the one class that the list names."""
        named = {class_key(entry.classroom) for entry in roster.entries}
        known = {class_key(one.name) for one in in_use().filter(teachers=teacher)}
        renamed = class_name and len(named) == 1 and not named & known
        entries = [
            replace(entry, classroom=class_name) if renamed or not entry.classroom else entry
            for entry in roster.entries
        ]
        problems, notes = roster.problems[:MOST_REMARKS], roster.notes[:MOST_REMARKS]
        return cls(dict(enumerate(entries)), problems, notes, len(roster.problems))

    def sealed(self) -> str:
        rows = [
            [index, entry.line, entry.name.first, entry.name.last, entry.classroom]
            for index, entry in self.entries.items()
        ]
        content = [rows, self.problems, self.notes, self.problem_count]
        return signing.dumps(content, salt=__name__, compress=True)

    @classmethod
    def unsealed(cls, text: str) -> "Draft | None":
        try:
            rows, problems, notes, count = signing.loads(text, salt=__name__)
        except (signing.BadSignature, UnicodeError):
            return None
        entries = {
            index: Entry(line, Name(first, last), classroom)
            for index, line, first, last, classroom in rows
        }
        return cls(
            entries, [Remark(*one) for one in problems], [Remark(*one) for one in notes], count
        )

    def correct(self, form: Mapping[str, Any]) -> None:
        """Takes over what the teacher changed and pressed in the preview."""

        def typed(key: str, otherwise: str) -> str:
            return tidy(form[key][: 4 * NAME_LENGTH])[:NAME_LENGTH] if key in form else otherwise

        leaders: dict[str, int] = {}
        for index, entry in list(self.entries.items()):
            # A class's fields are named after its first entry.
            group = leaders.setdefault(class_key(entry.classroom), index)
            first = typed(f"first-{index}", entry.name.first)
            last = typed(f"last-{index}", entry.name.last)
            if not first or (last and form.get("swap") == str(group)):
                first, last = last, first
            dropped = form.get("drop") == str(group) or form.get("only", str(group)) != str(group)
            if dropped or not first or f"skip-{index}" in form:
                del self.entries[index]
            else:
                classroom = typed(f"class-{group}", entry.classroom)
                self.entries[index] = Entry(entry.line, Name(first, last), classroom)
        self.answers = {key: form[key] for key in form if key.startswith("answer-")}

    def plan(
        self, *, teacher: Teacher, prefer: Classroom | None, strict: bool = False
    ) -> list[Group]:
        """With `strict`, a doubt that the teacher has not been shown has no answer."""
        groups = compare(teacher=teacher, entries=self.entries.items(), prefer=prefer)
        for group in groups:
            for place in group.doubts:
                given = self.answers.get(place.question, "")
                if given in list(Answer):
                    place.answer = Answer(given)
                elif strict:
                    place.answer = None
        return groups
