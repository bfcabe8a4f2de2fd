from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("clubs", "0002_final_weeks"),
    ]

    operations = [
        migrations.AddField(
            model_name="race",
            name="language",
            field=models.CharField(db_default="en", default="en", max_length=8),
        ),
        migrations.AddField(
            model_name="race",
            name="length",
            field=models.PositiveSmallIntegerField(db_default=5, default=5),
        ),
        migrations.AlterField(
            model_name="round",
            name="word",
            field=models.CharField(max_length=8),
        ),
    ]
