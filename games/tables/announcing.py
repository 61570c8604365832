"""Tells the pages that show a table."""

from classrooms.bus import Announcement
from classrooms.changes import Topic, announce
from games.models import Table


def change_at(table: Table) -> Announcement:
    due = table.due_at.timestamp() if table.due_at else None
    return Announcement(Topic.TABLE.of(table.pk), table.revision, due)


def announce_table(table: Table) -> None:
    announce(change_at(table), Topic.TABLES.of(table.classroom_id))


def announce_to_pupils(table: Table) -> None:
    """For their invitations and their lists of open games."""
    pupils = table.seats.values_list("pupil", flat=True)
    announce(*(Topic.PUPIL.of(pupil) for pupil in pupils if pupil))
