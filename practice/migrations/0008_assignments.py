"""Drills, set games, assigned missions and opened checks become assignments."""

from collections import defaultdict
from typing import Any

import django.db.models.deletion
from django.db import migrations, models
from django.utils import timezone

CASCADE, SET_NULL = django.db.models.deletion.CASCADE, django.db.models.deletion.SET_NULL


def _id() -> tuple[str, Any]:
    return "id", models.BigAutoField(
        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
    )


def _grouped(rows: Any) -> defaultdict[Any, set[int]]:
    found: defaultdict[Any, set[int]] = defaultdict(set)
    for *key, pupil in rows:
        found[key[0] if len(key) == 1 else tuple(key)].add(pupil)
    return found


def make_assignments(apps: Any, schema_editor: Any) -> None:
    def rows(name: str) -> Any:
        return apps.get_model("practice", name).objects

    now, today = timezone.now(), timezone.localdate()
    pupils = apps.get_model("classrooms", "Pupil").objects
    members = _grouped(pupils.values_list("classroom", "pk"))

    def give(assignment: Any, to: set[int], **what: Any) -> None:
        level = rows("Level").create(assignment=assignment, **what)
        recipient = rows("Recipient").model
        rows("Recipient").bulk_create(
            recipient(assignment=assignment, level=level, pupil_id=pupil) for pupil in sorted(to)
        )

    rows("Assignment").update(opens_at=models.F("created_at"), recorded_on=today)
    played = _grouped(rows("GameResult").exclude(set_game=None).values_list("set_game", "pupil"))
    for game in list(rows("Assignment").all()):
        give(game, members[game.classroom_id] | played[game.pk], settings=game.settings)

    began = _grouped(rows("Run").filter(graded=True).values_list("drill", "pupil"))
    chosen = _grouped(rows("Drill").exclude(chosen=None).values_list("pk", "chosen"))
    kept = ("uid", "classroom_id", "title", "due_on", "for_everyone", "withdrawn", "created_at")
    for drill in list(rows("Drill").order_by("pk").values("pk", *kept)):
        pk = drill.pop("pk")
        assignment = rows("Assignment").create(
            kind="drill", opens_at=drill["created_at"], recorded_on=today, settings={}, **drill
        )
        rows("Drill").filter(pk=pk).update(assignment=assignment)
        everyone = members[drill["classroom_id"]] | began[pk]
        give(assignment, everyone if drill["for_everyone"] else chosen[pk], drill_id=pk)

    def from_now(classroom: int, kind: str, subject: str, to: set[int]) -> None:
        assignment = rows("Assignment").create(
            classroom_id=classroom,
            kind=kind,
            opens_at=now,
            recorded_on=today,
            for_everyone=kind == "mission",
            settings={},
        )
        give(assignment, to, subject=subject)

    for plan in list(rows("CoursePlan").all()):
        for key in [key for key, door in plan.doors.items() if door == "assigned"]:
            from_now(plan.classroom_id, "mission", key, members[plan.classroom_id])
            del plan.doors[key]
        plan.save(update_fields=["doors"])
    opened = _grouped(rows("OpenedCheck").values_list("pupil__classroom", "kind", "pupil"))
    for (classroom, kind), to in opened.items():
        from_now(classroom, "check", kind, to)

    # PostgreSQL alters no table while checks of its keys are waiting.
    if schema_editor.connection.vendor == "postgresql":
        schema_editor.connection.check_constraints()


def _add(name: str, field: Any) -> migrations.AddField:
    return migrations.AddField("assignment", name, field)


class Migration(migrations.Migration):
    dependencies = [("classrooms", "0004_groups_and_roles"), ("practice", "0007_today")]

    operations = [
        migrations.RenameModel("SetGame", "Assignment"),
        migrations.AlterModelOptions("assignment", {}),
        migrations.AlterField(
            "assignment",
            "classroom",
            models.ForeignKey("classrooms.classroom", CASCADE, related_name="assignments"),
        ),
        migrations.AddField(
            "assignment",
            "kind",
            models.CharField(
                max_length=7,
                default="game",
                choices=[
                    ("drill", "Drill"),
                    ("mission", "Mission"),
                    ("game", "Game"),
                    ("check", "Check"),
                    ("minutes", "Minutes of Today"),
                ],
            ),
            preserve_default=False,
        ),
        migrations.AddField(
            "assignment",
            "opens_at",
            models.DateTimeField(default=timezone.now),
            preserve_default=False,
        ),
        _add("title", models.CharField(blank=True, default="", max_length=60)),
        _add("closes_on", models.DateField(null=True)),
        _add("for_everyone", models.BooleanField(default=True)),
        _add("groups", models.ManyToManyField(related_name="assignments", to="classrooms.group")),
        _add("recorded_on", models.DateField(null=True)),
        _add("series", models.UUIDField(null=True)),
        _add("set_again_at", models.DateTimeField(null=True)),
        migrations.AddField(
            "drill",
            "assignment",
            models.ForeignKey("practice.assignment", CASCADE, null=True, related_name="drills"),
        ),
        migrations.CreateModel(
            "Level",
            [
                _id(),
                (
                    "assignment",
                    models.ForeignKey("practice.assignment", CASCADE, related_name="levels"),
                ),
                (
                    "group",
                    models.ForeignKey(
                        "classrooms.group", SET_NULL, null=True, related_name="levels"
                    ),
                ),
                ("group_name", models.CharField(blank=True, default="", max_length=60)),
                (
                    "drill",
                    models.OneToOneField(
                        "practice.drill", CASCADE, null=True, related_name="level"
                    ),
                ),
                ("subject", models.CharField(blank=True, default="", max_length=40)),
                ("settings", models.JSONField(null=True)),
                ("minutes", models.PositiveSmallIntegerField(default=0)),
                ("days", models.PositiveSmallIntegerField(default=0)),
            ],
            options={"ordering": ["id"]},
        ),
        migrations.CreateModel(
            "Recipient",
            [
                _id(),
                (
                    "assignment",
                    models.ForeignKey(
                        "practice.assignment", CASCADE, related_name="recipients", db_index=False
                    ),
                ),
                ("pupil", models.ForeignKey("classrooms.pupil", CASCADE, related_name="received")),
                ("level", models.ForeignKey("practice.level", CASCADE, related_name="recipients")),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("assignment", "pupil"), name="received_once")
                ]
            },
        ),
        migrations.RunPython(make_assignments),
    ]
