"""Reads OneRoster's CSV files, versions 1.1 and 1.2."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from django.utils.translation import gettext as _

from classrooms.rosters.decoding import decode
from classrooms.rosters.delimited import read_table
from classrooms.rosters.roster import MOST_ROWS, Remark, Roster, Unreadable
from classrooms.rosters.rows import add_pupil, first_class_taken
from classrooms.rosters.splitting import cleaned, joined, name_in
from classrooms.rosters.vocabulary import GONE, NO, plain

# A pupil is enrolled in a class for each subject.
MOST_LINKS = 10 * MOST_ROWS

Files = dict[str, bytes]


def read_oneroster(files: Files) -> Roster:
    roster, classes = Roster(), _classes_by_user(files)
    students = {
        user
        for _line, (user, role) in _records(files, "roles.csv", "userSourcedId role")
        if role.lower() == "student"
    }
    needed = "sourcedId givenName familyName" + ("" if "roles.csv" in files else " role")
    users = _records(files, "users.csv", needed, also="role", most=MOST_ROWS)
    for line, (user, first, last, *_rest, role) in users:
        if user not in students and role.lower() != "student":
            roster.notes.append(Remark(line, _("Left out: not a pupil.")))
            continue
        titles = classes.get(user, [""])
        if len(titles) > 1:
            roster.notes.append(first_class_taken(line))
        add_pupil(roster, line, joined(name_in(first), name_in(last)), titles[0])
    return roster


def _classes_by_user(files: Files) -> dict[str, list[str]]:
    """A pupil's home rooms or, if there is none, all their classes."""
    records = _records(files, "classes.csv", "sourcedId title", also="classCode classType")
    classes = {
        key: (cleaned(title), cleaned(code), kind) for _line, (key, title, code, kind) in records
    }
    uses = Counter(title for title, _code, _kind in classes.values())
    homes: dict[str, list[str]] = defaultdict(list)
    others: dict[str, list[str]] = defaultdict(list)
    links = _records(files, "enrollments.csv", "classSourcedId userSourcedId role")
    for _line, (key, user, role) in links:
        if key in classes and role.lower() == "student":
            title, code, kind = classes[key]
            # Two classes that are both called "Maths" stay two.
            label = title if uses[title] == 1 else f"{title} ({code or cleaned(key)[-12:]})"
            (homes if kind.lower() == "homeroom" else others)[user].append(label)
    return {user: list(dict.fromkeys(labels)) for user, labels in (others | homes).items()}


def _records(
    files: Files, name: str, needed: str, also: str = "", most: int = MOST_LINKS
) -> Iterator[tuple[int, list[str]]]:
    """The wanted cells of each row that is still in force."""
    rows = read_table(decode(files.get(name, b"")), most + 1).rows
    if not rows:
        return
    places = {plain(cell): place for place, cell in enumerate(rows[0].cells)}
    for heading in needed.split():
        if plain(heading) not in places:
            message = _("%(file)s has no column “%(heading)s”.")
            raise Unreadable(message % {"file": name, "heading": heading})
    wanted = [places.get(plain(heading)) for heading in f"{needed} {also}".split()]
    for row in rows[1:]:
        status, enabled = row.cell(places.get("status")), row.cell(places.get("enableduser"))
        if status.strip().lower() not in GONE and enabled.strip().lower() not in NO:
            yield row.line, [row.cell(place).strip() for place in wanted]
