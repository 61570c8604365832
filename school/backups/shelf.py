"""The folder of automatic backups: what goes into it, and how long it stays."""

import re
from datetime import UTC, datetime, timedelta
from pathlib import Path

from django.conf import settings
from django.utils import timezone

from school.backups.writing import write_backup

TIME_IN_NAME = "%Y-%m-%dT%H%M%SZ"
# Other files in the folder are someone else's. A draft is left behind by a killed backup.
OURS = re.compile(r"(?P<time>[\dT-]{17}Z)-(?P<occasion>[a-z-]+)\.backup(?P<draft>\.\w+\.part)?")
NIGHTLY = "nightly"
ALL_KEPT_FOR = timedelta(days=7)


def back_up(*, occasion: str) -> Path:
    settings.BACKUP_FOLDER.mkdir(mode=0o700, parents=True, exist_ok=True)
    path: Path = settings.BACKUP_FOLDER / f"{timezone.now():{TIME_IN_NAME}}-{occasion}.backup"
    write_backup(path=path)
    return path


def rotate(*, now: datetime) -> None:
    """Keeps a week of nightly backups, then one a week, and nothing past BACKUP_DAYS."""
    # With nightly backups off, those made before a migration still go.
    longest = timedelta(days=settings.BACKUP_DAYS) or ALL_KEPT_FOR
    weeks = set()
    for path in sorted(settings.BACKUP_FOLDER.glob("*")):
        if not (name := OURS.fullmatch(path.name)):
            continue
        made_at = datetime.strptime(name["time"], TIME_IN_NAME).replace(tzinfo=UTC)
        age, week = now - made_at, made_at.isocalendar()[:2]
        if age >= (timedelta(days=1) if name["draft"] else longest):
            path.unlink(missing_ok=True)
        elif name["occasion"] == NIGHTLY and not name["draft"]:
            if age > ALL_KEPT_FOR and week in weeks:
                path.unlink(missing_ok=True)
            weeks.add(week)
