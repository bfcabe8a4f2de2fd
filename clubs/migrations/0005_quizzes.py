import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("clubs", "0004_club_language"),
    ]

    operations = [
        migrations.CreateModel(
            name="Quiz",
            fields=[
                (
                    "race_ptr",
                    models.OneToOneField(
                        auto_created=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        parent_link=True,
                        primary_key=True,
                        serialize=False,
                        to="clubs.race",
                    ),
                ),
                ("title", models.TextField(blank=True)),
                ("closes_at", models.DateTimeField(db_index=True)),
                (
                    "seen_at",
                    models.DateTimeField(
                        default=django.utils.timezone.now,
                        help_text="When its setter last looked at the results.",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "quizzes",
            },
            bases=("clubs.race",),
        ),
        migrations.AddField(
            model_name="round",
            name="hint",
            field=models.TextField(blank=True, db_default="", default=""),
        ),
        migrations.AddField(
            model_name="round",
            name="spelling",
            field=models.TextField(
                blank=True, db_default="", default="", help_text="Its setter's, if it differs."
            ),
        ),
        migrations.AlterField(
            model_name="race",
            name="seconds",
            field=models.PositiveSmallIntegerField(help_text="The time limit of each round, or 0."),
        ),
        migrations.CreateModel(
            name="RaceList",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("words", models.JSONField(help_text="Each has a word, a hint and a spelling.")),
                (
                    "giver",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="lists_given",
                        to="clubs.member",
                    ),
                ),
                (
                    "race",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="word_list",
                        to="clubs.race",
                    ),
                ),
            ],
        ),
    ]
