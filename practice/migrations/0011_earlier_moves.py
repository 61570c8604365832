from typing import Any

from django.db import migrations
from django.db.models import F, Max


def note_earlier_moves(apps: Any, schema_editor: Any) -> None:
    """Their time was not kept. The last work that a class had set is the last that is surely its."""
    attempts = apps.get_model("practice", "Attempt").objects
    results = apps.get_model("practice", "GameResult").objects
    runs = apps.get_model("practice", "Run").objects
    alias = schema_editor.connection.alias
    left: dict[tuple[int, ...], Any] = {}
    moved = runs.using(alias).filter(drill__isnull=False)
    moved = moved.exclude(drill__classroom=F("pupil__classroom"))
    for rows, classroom, time in (
        (moved, "drill__classroom", "started_at"),
        (moved, "drill__classroom", "finished_at"),
        (attempts.filter(puzzle__run__in=moved), "puzzle__run__drill__classroom", "created_at"),
        (
            results.filter(set_game__isnull=False).exclude(
                set_game__classroom=F("pupil__classroom")
            ),
            "set_game__classroom",
            "finished_at",
        ),
    ):
        latest = rows.using(alias).order_by().values_list("pupil", classroom).annotate(Max(time))
        for *key, at in latest:
            if at:
                left[tuple(key)] = max(at, left.get(tuple(key), at))
    Stay = apps.get_model("classrooms", "Stay")
    known = set(Stay.objects.using(alias).values_list("pupil", "classroom"))
    Stay.objects.using(alias).bulk_create(
        Stay(pupil_id=pupil, classroom_id=classroom, left_at=at)
        for (pupil, classroom), at in sorted(left.items())
        if (pupil, classroom) not in known
    )


class Migration(migrations.Migration):
    dependencies = [("classrooms", "0007_stays"), ("practice", "0010_homework")]

    operations = [migrations.RunPython(note_earlier_moves, migrations.RunPython.noop)]
