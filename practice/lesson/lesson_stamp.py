"""Tells in one query, access check included, whether the live lesson page is still true.

A stamp is "teacher.until.signature". Only the page's own view gives one out, and it is signed
together with the session, so it is worth nothing in another browser or after signing out.
"""

import re
from datetime import datetime
from uuid import UUID

from django.conf import settings
from django.db import connection
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import constant_time_compare, salted_hmac

STAMP = re.compile(r"([0-9]{1,15})\.([0-9]{1,12})\.[0-9a-f]+")
# Written out because building this query with the ORM costs several times as much as running it.
# Locks are kept under hashed keys, so any lock in the school counts as news.
NEWS = """
    SELECT COUNT(*), SUM(p.id), MAX(c.paused_until),
        SUM((SELECT s.pupil_id FROM classrooms_signin s
            WHERE s.pupil_id = p.id AND s.expires_at > %s)),
        SUM((SELECT a.id FROM practice_attempt a
            WHERE a.pupil_id = p.id ORDER BY a.created_at DESC LIMIT 1)),
        SUM((SELECT MAX(r.id) FROM practice_run r WHERE r.pupil_id = p.id)),
        (SELECT SUM(t.id + t.version) FROM games_table t
            WHERE t.classroom_id = c.id AND t.status = 'playing'),
        (SELECT SUM(z.id) FROM practice_puzzle z WHERE z.hints = 4 AND z.outcome = ''
            AND c.id = (SELECT q.classroom_id FROM practice_run r
                JOIN classrooms_pupil q ON q.id = r.pupil_id WHERE r.id = z.run_id)),
        (SELECT SUM(w.id) FROM classrooms_throttle w WHERE w.blocked_until > %s)
    FROM classrooms_classroom c
    JOIN classrooms_classroom_teachers taught ON taught.classroom_id = c.id
    JOIN classrooms_teacher teacher ON teacher.id = taught.teacher_id AND teacher.is_active
    JOIN django_session here ON here.session_key = %s AND here.expire_date > %s
    LEFT JOIN classrooms_pupil p ON p.classroom_id = c.id
    WHERE c.uid = %s AND teacher.id = %s
    GROUP BY c.id
"""


def news(request: HttpRequest, classroom_id: UUID, teacher: int) -> str:
    """Changes with all that the page shows. Empty unless the teacher may see the class."""
    session = request.COOKIES.get(settings.SESSION_COOKIE_NAME, "")
    if not (session.isascii() and session.isalnum()):
        return ""
    now = connection.ops.adapt_datetimefield_value(timezone.now())
    with connection.cursor() as cursor:
        cursor.execute(NEWS, [now, now, session, now, classroom_id.hex, teacher])
        row = cursor.fetchone()
    return f"{session} {classroom_id} {row}" if row else ""


def stamp_for(state: str, *, teacher: int, until: datetime) -> str:
    return _signed(state, teacher, int(until.timestamp()))


def is_current(request: HttpRequest, classroom_id: UUID) -> bool:
    if not (stamp := STAMP.fullmatch(request.GET.get("stamp", ""))):
        return False
    teacher, until = int(stamp[1]), int(stamp[2])
    state = until > timezone.now().timestamp() and news(request, classroom_id, teacher)
    return bool(state) and constant_time_compare(stamp[0], _signed(str(state), teacher, until))


def _signed(state: str, teacher: int, until: int) -> str:
    signature = salted_hmac(__name__, f"{teacher} {until} {state}", algorithm="sha256")
    return f"{teacher}.{until}.{signature.hexdigest()[:20]}"
