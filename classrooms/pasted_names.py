"""Reads the names that a teacher pastes."""

import re

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from classrooms.models import NAME_LENGTH
from classrooms.names import Name
from classrooms.text import folded, tidy

MOST_NAMES = 200
PARTICLES = frozenset(
    [
        "al",
        "bin",
        "da",
        "das",
        "de",
        "del",
        "della",
        "den",
        "der",
        "di",
        "do",
        "dos",
        "du",
        "el",
        "la",
        "las",
        "le",
        "los",
        "ten",
        "ter",
        "van",
        "von",
        "zu",
    ]
)
FIRST_HEADINGS = frozenset({"first name", "firstname", "given name", "forename", "vorname"})
LAST_HEADINGS = frozenset({"last name", "lastname", "surname", "family name", "nachname"})
HEADINGS = FIRST_HEADINGS | LAST_HEADINGS | {"name", "names", "full name", "pupil", "pupils"}
LIST_MARK = re.compile(r"^\s*(?:\d+\s*[.)]|\d+\s|[-–•*·]\s)\s*")
SEPARATOR = re.compile(r"[\t;|,，；、]")


def read_names(text: str) -> list[Name]:
    """One pupil a line, or all on one line. Raises ValidationError naming the line at fault."""
    lines = [
        (number, line, cells)
        for number, line in enumerate(text.splitlines(), start=1)
        if (cells := _cells(line))
    ]
    if len(lines) == 1 and len(lines[0][2]) > 2:
        lines = [(lines[0][0], "", [cell]) for cell in lines[0][2]]
    # Above the headings there can only be a title.
    headings: list[str] = []
    for index, (_number, _line, cells) in enumerate(lines[:3]):
        if any(folded(cell) in HEADINGS for cell in cells):
            headings, lines = [folded(cell) for cell in cells], lines[index + 1 :]
            break
    if len(lines) > MOST_NAMES:
        raise ValidationError(
            _("That is %(count)d names. A class holds at most %(most)d.")
            % {"count": len(lines), "most": MOST_NAMES}
        )
    return [_checked(number, _name(number, line, cells, headings)) for number, line, cells in lines]


def _cells(line: str) -> list[str]:
    cells = (tidy(cell).strip('"').strip() for cell in SEPARATOR.split(LIST_MARK.sub("", line)))
    # Row numbers and birth dates are not names, and must not be stored.
    return [cell for cell in cells if any(letter.isalpha() for letter in cell)]


def _name(number: int, line: str, cells: list[str], headings: list[str]) -> Name:
    if len(cells) == 1:
        return Name(cells[0]) if FIRST_HEADINGS.intersection(headings) else _split(cells[0])
    if len(cells) > 2:
        raise ValidationError(
            _("Line %(line)d has more than a first and a last name. Paste only the names.")
            % {"line": number}
        )
    named = [heading for heading in headings if heading in HEADINGS]
    if len(named) == 1 and "," not in line and len(headings) > 1:
        return _split(cells[min(headings.index(named[0]), 1)])
    last_first = named[0] not in FIRST_HEADINGS if len(named) > 1 else "," in line or "，" in line
    return Name(cells[1], cells[0]) if last_first else Name(cells[0], cells[1])


def _split(whole: str) -> Name:
    words = whole.split()
    cut = max(len(words) - 1, 1)
    while cut > 1 and words[cut - 1].lower() in PARTICLES:
        cut -= 1
    return Name(" ".join(words[:cut]), " ".join(words[cut:]))


def _checked(number: int, name: Name) -> Name:
    if max(len(name.first), len(name.last)) > NAME_LENGTH:
        raise ValidationError(
            _("The name on line %(line)d is longer than %(most)d letters. Use one line per pupil.")
            % {"line": number, "most": NAME_LENGTH}
        )
    return name
