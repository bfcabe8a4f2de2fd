import datetime

import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0003_practice"),
    ]

    operations = [
        migrations.CreateModel(
            name="Heartbeat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("beat_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "downtime",
                    models.DurationField(
                        default=datetime.timedelta(0), help_text="All the gaps, added up."
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="game",
            name="clock_increment",
            field=models.PositiveSmallIntegerField(db_default=0, default=0),
        ),
        migrations.AddField(
            model_name="game",
            name="clock_seconds",
            field=models.PositiveSmallIntegerField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="game",
            name="deadline_at",
            field=models.DateTimeField(
                blank=True,
                help_text="When the running clock, or the time to begin, runs out.",
                null=True,
            ),
        ),
        migrations.AddField(
            model_name="game",
            name="downtime",
            field=models.DurationField(
                blank=True,
                help_text="The heartbeat's total, as the deadline allows for it.",
                null=True,
            ),
        ),
        migrations.AddField(
            model_name="game",
            name="equal_turns",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="game",
            name="rated",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="game",
            name="secrets",
            field=models.CharField(
                choices=[("any", "Any"), ("common", "Common")],
                db_default="any",
                default="any",
                max_length=8,
            ),
        ),
        migrations.AddField(
            model_name="game",
            name="strangers",
            field=models.BooleanField(
                db_default=False,
                default=False,
                help_text="A quick match brought the players together.",
            ),
        ),
        migrations.AddField(
            model_name="game",
            name="time_left",
            field=models.JSONField(
                blank=True,
                help_text="Each seat's milliseconds as the turn began, once the clock has started.",
                null=True,
            ),
        ),
        migrations.AddField(
            model_name="seat",
            name="called_off",
            field=models.CharField(
                blank=True,
                choices=[("left", "left"), ("absent", "absent")],
                db_default="",
                default="",
                help_text="How this player called the game off, if they did.",
                max_length=8,
            ),
        ),
        migrations.AlterField(
            model_name="game",
            name="end_reason",
            field=models.CharField(
                blank=True,
                choices=[
                    ("solved", "solved"),
                    ("draw", "draw"),
                    ("out_of_guesses", "out_of_guesses"),
                    ("left", "left"),
                    ("claimed", "claimed"),
                    ("suspended", "suspended"),
                    ("time", "time"),
                    ("cancelled", "cancelled"),
                    ("expired", "expired"),
                ],
                max_length=16,
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(("deadline_at__isnull", False)),
                fields=["deadline_at"],
                name="games_by_deadline",
            ),
        ),
    ]
