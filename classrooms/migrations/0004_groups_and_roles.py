import uuid
from typing import Any

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models
from django.utils import timezone

import classrooms.models


def give_the_school_its_year(apps: Any, editor: Any) -> None:
    classes = apps.get_model("classrooms", "Classroom").objects
    if began := classes.aggregate(last=models.Max("year_began_at"))["last"]:
        school = apps.get_model("classrooms", "School").objects
        school.update_or_create(pk=1, defaults={"year_began_at": began})
        # Only classes that were filled since then: an older one would lose its open homework.
        pupils = apps.get_model("classrooms", "Pupil").objects
        older = pupils.exclude(joined_on__gte=timezone.localdate(began)).values("classroom")
        newer = classes.filter(archived_at=None, year_began_at=None).exclude(pk__in=older)
        newer.update(year_began_at=began)


class Migration(migrations.Migration):
    dependencies = [
        ("classrooms", "0003_stuck_in_help"),
    ]

    operations = [
        migrations.AddField(
            model_name="classroom",
            name="year_level",
            field=models.PositiveSmallIntegerField(
                blank=True, choices=classrooms.models.year_levels, null=True
            ),
        ),
        migrations.AddField(
            model_name="school",
            name="year_before",
            field=models.JSONField(null=True),
        ),
        migrations.AddField(
            model_name="school",
            name="year_began_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="teacher",
            name="is_lead",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="teacher",
            name="times_deactivated",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.CreateModel(
            name="Cover",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("last_day", models.DateField()),
                (
                    "classroom",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="covers",
                        to="classrooms.classroom",
                    ),
                ),
                (
                    "teacher",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="covers",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("classroom", "teacher"), name="one_cover")
                ],
            },
        ),
        migrations.CreateModel(
            name="Group",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("uid", models.UUIDField(default=uuid.uuid4, editable=False, unique=True)),
                ("name", models.CharField(max_length=60)),
                (
                    "classroom",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="groups",
                        to="classrooms.classroom",
                    ),
                ),
                ("pupils", models.ManyToManyField(related_name="groups", to="classrooms.pupil")),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("classroom", "name"), name="one_group_a_name")
                ],
            },
        ),
        migrations.RunPython(give_the_school_its_year, migrations.RunPython.noop),
    ]
