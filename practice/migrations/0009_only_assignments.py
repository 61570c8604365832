"""Drops what assignments have taken over."""

import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("practice", "0008_assignments")]

    operations = [
        migrations.RemoveField("assignment", "settings"),
        migrations.RemoveField("drill", "chosen"),
        migrations.RemoveField("drill", "due_on"),
        migrations.RemoveField("drill", "for_everyone"),
        migrations.RemoveField("drill", "withdrawn"),
        migrations.AlterField(
            "drill",
            "assignment",
            models.ForeignKey(
                "practice.assignment", django.db.models.deletion.CASCADE, related_name="drills"
            ),
        ),
        migrations.DeleteModel("OpenedCheck"),
    ]
