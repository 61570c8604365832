from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("practice", "0009_only_assignments"),
    ]

    operations = [
        migrations.AddField(
            model_name="assignment",
            name="withdrawn_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="run",
            name="active",
            field=models.PositiveSmallIntegerField(default=0),
        ),
    ]
