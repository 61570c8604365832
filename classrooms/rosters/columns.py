"""Guesses which row holds the headings, and what each column holds."""

import re
from collections.abc import Callable, Sequence

from classrooms.rosters.limits import TOP_ROWS
from classrooms.rosters.roster import Row
from classrooms.rosters.splitting import CHINESE, cleaned, in_capitals, name_in
from classrooms.rosters.vocabulary import ADULTS, PUPILS, SEXES, Column, Hint, heading, plain
from classrooms.text import alphabetical

WHOLE = {Column.WHOLE, Column.WHOLE_LAST_FIRST}
NAMING = {Column.FIRST, Column.LAST, *WHOLE, Hint.NAME, Hint.PUPIL, Hint.KNOWN_AS}
CLASS_NAME = re.compile(r"\d{1,2}[º°]? ?[A-Za-z]|(?:CP|CE[12]|CM[12])(?: ?[A-Z])?|.{1,8}班")
ONLY_A_STREAM = re.compile(r"[A-Za-z]|\(?\d{1,2}\)?班?")
ROLES = {*PUPILS, *ADULTS}
ENOUGH_TO_SEE_ORDER = 5

Places = dict[int, Column]


def headings_in(row: Row) -> dict[Column | Hint, int]:
    """The best column for each kind of heading."""
    known = [(found, place) for place, cell in enumerate(row.cells) if (found := heading(cell))]
    return {kind: place for (kind, _rank), place in sorted(known, key=lambda one: one[0][1])[::-1]}


def find_headings(rows: Sequence[Row]) -> Row | None:
    """The row that names the most columns, one of them for names."""
    top, best, most = rows[:TOP_ROWS], None, 0
    for index, row in enumerate(top):
        found = headings_in(row)
        if NAMING & found.keys() == {Hint.PUPIL}:
            others = [plain(one.cell(found[Hint.PUPIL])) for one in top if one is not row]
            if 2 * sum(word in ROLES for word in others) >= len(others):
                continue
        could_be_a_name = found.keys() in ({Hint.PUPIL}, {Column.LAST})
        if could_be_a_name and index and len(top[index - 1].filled) == len(row.filled) > 1:
            continue  # "Kind, Anna" among other children
        if NAMING & found.keys() and len(found) > most:
            best, most = row, len(found)
    return best


def by_headings(headings: Row, rows: Sequence[Row], *, for_one_class: bool = False) -> Places:
    found = headings_in(headings)

    def values(*kinds: Column | Hint) -> set[tuple[str, ...]]:
        places = [found[kind] for kind in kinds if kind in found]
        cells = {tuple(row.covered.get(at) or row.cell(at) for at in places) for row in rows}
        return {tuple(map(cleaned, one)) for one in cells if one and all(one)}

    if found.keys() & NAMING - {Column.LAST} == {Hint.KNOWN_AS}:
        found[Column.FIRST] = found[Hint.KNOWN_AS]
    vague = Hint.NAME if Hint.NAME in found else Hint.PUPIL
    if vague not in found and Column.LAST not in found and Column.USED_LAST in found:
        found[Column.LAST] = found.pop(Column.USED_LAST)
    if vague in found and not found.keys() & WHOLE:
        repeats = (pair[-1].startswith(f"{pair[0]} ") for pair in values(Column.FIRST, vague))
        if Column.LAST in found:
            found.setdefault(Column.FIRST, found[vague])
        else:
            whole = Column.FIRST not in found or any(repeats)
            found[Column.WHOLE if whole else Column.LAST] = found[vague]
    elif vague in found and Column.FIRST in found:
        found.setdefault(Column.LAST, found[vague])
    if {Column.FIRST, Column.LAST} <= found.keys():
        found = {kind: place for kind, place in found.items() if kind not in WHOLE}
    elif vague not in found and found.keys() & WHOLE:
        found.pop(Column.FIRST, None)

    # Moodle's groups and Spanish "grupos" are classes.
    if Column.CLASS not in found and Column.GROUP in found:
        like_classes = any(CLASS_NAME.fullmatch(one) for (one,) in values(Column.GROUP))
        if like_classes or Column.YEAR in found or not for_one_class:
            found[Column.CLASS] = found.pop(Column.GROUP)
    if Hint.SET in found:
        found.setdefault(Column.GROUP, found[Hint.SET])
    if Hint.ROOM in found:
        found.setdefault(Column.CLASS, found[Hint.ROOM])
    # 3 A and 4 A are two classes, and so are those of two teachers.
    streams = [
        one[0] for one in values(Column.CLASS, Column.YEAR) if ONLY_A_STREAM.fullmatch(one[0])
    ]
    if (
        Column.CLASS not in found
        and Hint.TEACHER in found
        and len(values(Column.YEAR, Hint.TEACHER)) > 1
    ):
        found[Column.CLASS] = found[Hint.TEACHER]
    elif len(streams) == len(set(streams)):
        found.pop(Column.YEAR, None)

    known = enumerate(map(heading, headings.cells))
    statuses = {place: Column.STATUS for place, one in known if one and one[0] is Column.STATUS}
    return statuses | {place: kind for kind, place in found.items() if isinstance(kind, Column)}


def is_name(cell: str) -> bool:
    return bool(re.search(r"[^\W\d]", text := name_in(cell))) and not re.search(r"[\d@]", text)


def by_cells(rows: Sequence[Row], *, commas: bool) -> Places:
    """For a list without known headings. With three columns that look like names, none is taken."""
    places: Places = {}
    names: list[int] = []
    rows = rows[: 10 * TOP_ROWS]
    width = max((len(row.cells) for row in rows), default=0)

    def mostly(place: int, fits: Callable[[str], object]) -> bool:
        cells = [text for row in rows if (text := cleaned(row.cell(place)))]
        return 2 * sum(bool(fits(cell)) for cell in cells) > len(cells)

    for place in range(width):
        # "Kind" and "M" can be parts of a name, so such words describe only a whole one.
        whole = len(names) > 1 or (
            names and mostly(names[0], lambda cell: " " in name_in(cell) or CHINESE.fullmatch(cell))
        )
        rare = 2 * sum(bool(row.cell(place).strip()) for row in rows) <= len(rows)
        if width > 1 and mostly(place, CLASS_NAME.fullmatch):
            places |= {} if Column.CLASS in places.values() else {place: Column.CLASS}
        elif whole and mostly(place, lambda cell: plain(cell) in ROLES):
            places[place] = Column.ROLE
        elif whole and mostly(place, lambda cell: cell.casefold() in SEXES):
            continue
        elif place and mostly(place, re.compile(r"[\d@]").search) and names:
            continue  # "12 Mill Lane" is no numbered name
        elif (width == 1 or mostly(place, is_name)) and not (rare and len(names) > 1):
            names.append(place)
    if len(names) == 1:
        places[names[0]] = Column.WHOLE
    elif len(names) == 2:
        pairs = [[name_in(row.cell(place)) for place in names] for row in rows]
        first, last = names[::-1] if commas or _last_names_lead(pairs) else names
        places |= {first: Column.FIRST, last: Column.LAST}
    return places


def _last_names_lead(pairs: list[list[str]]) -> bool:
    """Offices write last names in capitals, or sort by them. Only they start with "van"."""
    pairs = [pair for pair in pairs if all(pair)]
    left, right = ([alphabetical(pair[side]) for pair in pairs] for side in (0, 1))
    return (
        all(in_capitals(one) and not other.isupper() for one, other in pairs)
        or any(one[0].islower() and other[0].isupper() for one, other in pairs)
        or all(CHINESE.fullmatch(one + other) and len(one) <= len(other) for one, other in pairs)
        or (len(pairs) >= ENOUGH_TO_SEE_ORDER and left == sorted(left) and right != sorted(right))
    )
