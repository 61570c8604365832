from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("school", "0002_scheduled_job"),
    ]

    operations = [
        migrations.CreateModel(
            name="Clock",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("seen_at", models.DateTimeField()),
                ("jumped_from", models.DateTimeField(null=True)),
                ("jumped_to", models.DateTimeField(null=True)),
                ("nights_in_doubt", models.PositiveSmallIntegerField(default=0)),
            ],
        ),
    ]
