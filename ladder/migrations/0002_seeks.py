from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("ladder", "0001_ratings")]
