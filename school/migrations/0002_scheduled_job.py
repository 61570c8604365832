from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("school", "0001_initial")]

    operations = [migrations.RenameModel("Chore", "ScheduledJob")]
