"""Joins the files of a zip from OneRoster 1.1 or 1.2, Microsoft SDS or Clever into one table.

All of them list people, classes and who is in which. Only their words differ: | parts those.
"""

from collections import defaultdict
from collections.abc import Iterator

from django.utils import timezone
from django.utils.translation import gettext as _

from classrooms.models import NAME_LENGTH
from classrooms.rosters import dates
from classrooms.rosters.delimited import split_text
from classrooms.rosters.limits import MOST_ROWS
from classrooms.rosters.roster import Remark, Roster, Row, Table, Unreadable
from classrooms.rosters.rows import several_classes
from classrooms.rosters.splitting import cleaned
from classrooms.rosters.vocabulary import GONE, plain
from classrooms.text import class_key

PEOPLE = ["users.csv", "students.csv", "student.csv"]
# A pupil is enrolled in a class for each subject.
MOST_LINKS = 10 * MOST_ROWS

Files = dict[str, str]


def join_files(files: Files, roster: Roster) -> Table:
    """Adds to `roster`'s notes."""
    roles: defaultdict[str, set[str]] = defaultdict(set)
    for _line, (user, role), current in _records(files, "roles.csv", "userSourcedId role"):
        roles[user].add(role.lower() if current else f"former {role.lower()}")
    wanted = "sourcedId|Student_id|SIS_ID givenName|First_name familyName|Last_name enabledUser? "
    wanted += "role" if "users.csv" in files and "roles.csv" not in files else "role?"
    people = _records(files, "|".join(PEOPLE), wanted, MOST_ROWS)
    classes, rows = (
        _classes_by_user(files),
        [Row(1, ["First name", "Last name", "Class", "Status"])],
    )
    for line, (user, first, last, enabled, role), current in people:
        held = roles.get(user) or {role.lower() if "users.csv" in files else "student"}
        if not held & {"student", "former student"}:
            roster.notes.append(Remark(line, _("Left out: not a pupil.")))
        elif not current or "student" not in held:
            roster.notes.append(Remark(line, _("Left out: no longer at the school.")))
        else:
            titles = classes.get(user, [""])
            if len(titles) > 1:
                roster.warnings.append(Remark(line, several_classes()))
            rows.append(Row(line, [first or "-", last, titles[0], enabled]))
    return Table(rows)


def _classes_by_user(files: Files) -> dict[str, list[str]]:
    """Classes that a pupil has begun come before later ones, and home rooms before subjects."""
    classes, today = _classes(files), timezone.localdate()
    ranked: defaultdict[str, dict[tuple[bool, bool], list[str]]] = defaultdict(dict)
    wanted = (
        "classSourcedId|Section_id|Section_SIS_ID userSourcedId|Student_id|SIS_ID role? beginDate?"
    )
    links = _records(files, "enrollments.csv|studentenrollment.csv", wanted)
    for _line, (key, user, role, begin), current in links:
        if current and key in classes and role.lower() in {"student", ""}:
            name, home = classes[key]
            later = any(day > today for day in dates.meanings(begin))
            ranked[user].setdefault((later, not home), []).append(name)
    return {user: list(dict.fromkeys(found[min(found)])) for user, found in ranked.items()}


def _classes(files: Files) -> dict[str, tuple[str, bool]]:
    """By id, a name that no other class has, and whether it is a home room."""
    found = _records(
        files, "orgs.csv|schools.csv|school.csv", "sourcedId|School_id|SIS_ID? name|School_name?"
    )
    schools = {key: name for _line, (key, name), _current in found}
    wanted = (
        "sourcedId|Section_id|SIS_ID title|Section_Name|Name|Course_name|Section_number"
        " classCode|Section_number? schoolSourcedId|orgSourcedId|School_id|School_SIS_ID?"
        " classType|Subject?"
    )
    namesakes, classes = defaultdict(list), {}
    for _line, cells, current in _records(files, "classes.csv|sections.csv|section.csv", wanted):
        key, title, code, school, kind = cells
        title = (cleaned(title) or cleaned(key))[:NAME_LENGTH].strip()
        marks = [cleaned(mark)[:24] for mark in (code, schools.get(school, ""), key[-12:])]
        if current:
            namesakes[class_key(title)].append((key, title, marks, "homeroom" in kind.lower()))
    for alike in namesakes.values():
        choices = zip(*(marks for _key, _title, marks, _home in alike), strict=True)
        telling = (one for one in choices if len(set(map(class_key, one)) - {""}) == len(alike))
        marks = list(next(telling, map(str, range(1, len(alike) + 1))))
        for (key, title, _marks, home), mark in zip(alike, marks, strict=True):
            ending = f" ({mark})" if len(alike) > 1 else ""
            classes[key] = title[: NAME_LENGTH - len(ending)] + ending, home
    return classes


def _records(
    files: Files, names: str, wanted: str, most: int = MOST_LINKS
) -> Iterator[tuple[int, list[str], bool]]:
    """Each row's line, its wanted cells, and whether it is in force. ? marks an optional column."""
    name = next((one for one in names.split("|") if one in files), "")
    rows, _delimiter = split_text(files.get(name, ""), most + 1)
    if not (headings := next(rows, None)):
        return
    known = {plain(cell): place for place, cell in enumerate(headings.cells)}
    columns = []
    for words in [*wanted.split(), "status?", "endDate|roleEndDate?"]:
        columns.append([known[key] for key in map(plain, words.split("|")) if key in known])
        if not columns[-1] and not words.endswith("?"):
            message = _("%(file)s has no column “%(heading)s”.")
            raise Unreadable(message % {"file": name, "heading": words.replace("|", " / ")})
    today = timezone.localdate()
    for row in rows:
        *cells, status, end = (
            next(filter(None, map(row.cell, one)), "").strip() for one in columns
        )
        # OneRoster's end date is the first day on which a record no longer holds.
        ended = max(dates.meanings(end), default=today.max) <= today
        yield row.line, cells, not ended and plain(status) not in GONE
