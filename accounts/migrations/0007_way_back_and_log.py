import django.contrib.admin.models
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0006_usual_words"),
        ("admin", "0003_logentry_add_action_flag_choices"),
    ]

    operations = [
        migrations.CreateModel(
            name="AdminLog",
            fields=[],
            options={
                "verbose_name": "admin log entry",
                "verbose_name_plural": "admin log entries",
                "proxy": True,
                "default_permissions": ["view"],
                "indexes": [],
                "constraints": [],
            },
            bases=("admin.logentry",),
            managers=[
                ("objects", django.contrib.admin.models.LogEntryManager()),
            ],
        ),
        migrations.AlterModelOptions(
            name="player",
            options={
                "permissions": [
                    ("give_way_back", "Can give a guest a way back, and so become them")
                ]
            },
        ),
        migrations.AddField(
            model_name="link",
            name="is_way_back",
            field=models.BooleanField(
                db_default=False,
                default=False,
                help_text="An admin made it, for a locked-out guest.",
            ),
        ),
    ]
