"""Tells in one query whether a tablet's poll can be answered with "no news"."""

from uuid import UUID

from django.db import connection
from django.utils import timezone

# Written out because building this query with the ORM costs several times as much as running it.
NO_NEWS = """
    SELECT 1
    FROM games_table t
    JOIN classrooms_classroom c ON c.id = t.classroom_id
    JOIN games_seat seat ON seat.table_id = t.id AND NOT seat."left"
    JOIN classrooms_signin here ON here.pupil_id = seat.pupil_id
    WHERE t.uid = %s AND t.revision = %s AND here.tablet = %s AND here.expires_at > %s
        AND (t.due_at IS NULL OR t.due_at > %s OR c.paused_until > %s)
        AND NOT EXISTS (
            SELECT 1
            FROM games_seat other
            LEFT JOIN classrooms_pupil keeper ON keeper.id = COALESCE(other.pupil_id, other.host_id)
            WHERE other.table_id = t.id AND NOT other."left" AND other.kind <> 'computer'
                AND COALESCE(keeper.classroom_id, 0) <> t.classroom_id
        )
    LIMIT 1
"""


def has_no_news(*, table_id: UUID, stamp: int, tablet: str) -> bool:
    """True only for a tablet that sits at the table, so a stranger learns nothing.

    A seat whose pupil was erased or went to another class is news too.
    """
    now = connection.ops.adapt_datetimefield_value(timezone.now())
    with connection.cursor() as cursor:
        cursor.execute(NO_NEWS, [table_id.hex, stamp, tablet, now, now, now])
        return cursor.fetchone() is not None
