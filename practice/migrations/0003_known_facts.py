"""Tallies tell recalled results from copied ones, so those stored before are made anew."""

from typing import Any

from django.db import migrations, models


def forget_tallies(apps: Any, schema_editor: Any) -> None:
    """The nightly job tallies the attempts again, or a report that needs them sooner."""
    apps.get_model("practice", "Tally").objects.all().delete()
    apps.get_model("practice", "Attempt").objects.filter(tallied=True).update(tallied=False)
    # PostgreSQL alters no table while checks on it are pending, as they are during a restore.
    if schema_editor.connection.vendor == "postgresql":
        schema_editor.connection.check_constraints()


class Migration(migrations.Migration):
    dependencies = [
        ("practice", "0002_kinds_of_question"),
    ]

    operations = [
        migrations.AddField(
            model_name="attempt",
            name="fact",
            field=models.CharField(blank=True, default="", max_length=7),
        ),
        migrations.AddField(
            model_name="followup",
            name="mistake",
            field=models.CharField(blank=True, default="", max_length=20),
        ),
        migrations.AddField(
            model_name="gameresult",
            name="skilful",
            field=models.BooleanField(default=True),
        ),
        migrations.RunPython(forget_tallies, migrations.RunPython.noop),
    ]
