from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0007_way_back_and_log"),
    ]

    operations = [
        migrations.AddField(
            model_name="player",
            name="browser_language",
            field=models.CharField(
                blank=True,
                db_default="",
                default="",
                help_text="At their last visit.",
                max_length=12,
            ),
        ),
        migrations.AddField(
            model_name="player",
            name="page_language",
            field=models.CharField(
                blank=True,
                db_default="",
                default="",
                help_text="Empty until they choose.",
                max_length=12,
            ),
        ),
    ]
