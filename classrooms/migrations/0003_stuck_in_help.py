from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("classrooms", "0002_ranks"),
    ]

    operations = [
        migrations.AddField(
            model_name="signin",
            name="stuck_at",
            field=models.DateTimeField(null=True),
        ),
    ]
