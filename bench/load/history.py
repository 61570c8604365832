"""Gives every pupil past work, by copying one real run with its puzzles and attempts."""

from datetime import timedelta

from django.core.management.color import no_style
from django.db import connection, models, transaction
from django.utils import timezone

from classrooms.models import Pupil
from practice.models import Attempt, Puzzle, Run

SCHOOL_YEAR = timedelta(days=300)
NEW_UID = {"sqlite": "lower(hex(randomblob(16)))", "postgresql": "gen_random_uuid()"}


def copy_run(run: Run, *, attempts: int) -> None:
    pupils = Pupil.objects.count()
    rounds = -(-attempts // (pupils * Attempt.objects.filter(puzzle__run=run).count()))
    uid = NEW_UID[connection.vendor]
    if connection.vendor == "sqlite":
        connection.cursor().execute("PRAGMA cache_size=-1000000")
    with transaction.atomic():
        for number in range(1, rounds + 1):
            when = timezone.now() - timedelta(days=1) - SCHOOL_YEAR * (1 - number / rounds)
            at = f"'{connection.ops.adapt_datetimefield_value(when)}'"
            run_id = f"({number * (pupils + 1)} + pupil.id)"
            own = {"id": run_id, "uid": uid, "pupil_id": "pupil.id"}
            _copy(Run, f"WHERE old.id = {run.pk}", **own, started_at=at, finished_at=at)
            puzzle_id = f"{run_id} * 100 + old.position"
            _copy(Puzzle, f"WHERE old.run_id = {run.pk}", id=puzzle_id, uid=uid, run_id=run_id)
            _copy(
                Attempt,
                f"CROSS JOIN practice_puzzle was CROSS JOIN practice_puzzle new "
                f"WHERE was.run_id = {run.pk} AND was.id = old.puzzle_id "
                f"AND old.id <= {run.length} AND new.id = {run_id} * 100 + was.position",
                id=None,
                pupil_id="pupil.id",
                puzzle_id="new.id",
                roll="new.uid",
                created_at=at,
                tallied="TRUE",
            )
    with connection.cursor() as cursor:
        for sql in connection.ops.sequence_reset_sql(no_style(), [Run, Puzzle]):
            cursor.execute(sql)
        if connection.vendor == "postgresql":
            # As its background processes would have done long ago.
            cursor.execute("VACUUM ANALYZE")
            cursor.execute("CHECKPOINT")


def _copy(model: type[models.Model], rest: str, **changed: str | None) -> None:
    """Once for each pupil. A column that is changed to None is left to the database."""
    values = {field.column: f'old."{field.column}"' for field in model._meta.concrete_fields}
    values = {f'"{column}"': value for column, value in (values | changed).items() if value}
    table = model._meta.db_table
    with connection.cursor() as cursor:
        cursor.execute(
            f"INSERT INTO {table} ({', '.join(values)}) SELECT {', '.join(values.values())} "
            f"FROM {table} old CROSS JOIN classrooms_pupil pupil {rest}"
        )
