from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0002_table_revision")]

    operations = [migrations.AlterField("table", "game", models.CharField(max_length=16))]
