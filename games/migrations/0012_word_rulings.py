import uuid

import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0006_usual_words"),
        ("games", "0011_quizzes"),
    ]

    operations = [
        migrations.CreateModel(
            name="WordRuling",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("language", models.CharField(db_default="en", default="en", max_length=8)),
                ("word", models.CharField(max_length=8)),
                (
                    "kind",
                    models.CharField(
                        choices=[("refused", "Real word"), ("dealt", "Bad secret")], max_length=8
                    ),
                ),
                (
                    "ruling",
                    models.CharField(
                        choices=[
                            ("open", "Undecided"),
                            ("accepted", "Accepted as a guess"),
                            ("stopped", "No longer dealt"),
                            ("dismissed", "Dismissed"),
                        ],
                        default="open",
                        max_length=12,
                    ),
                ),
            ],
            options={
                "verbose_name": "word",
                "indexes": [models.Index(fields=["ruling", "language"], name="words_by_ruling")],
                "constraints": [
                    models.UniqueConstraint(
                        fields=("language", "word", "kind"), name="one_ruling_a_word"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="WordVote",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "counts_from",
                    models.DateTimeField(help_text="When the word's daily or quiz closes."),
                ),
                (
                    "race_code",
                    models.CharField(
                        blank=True,
                        help_text="It waits while this race has open boards.",
                        max_length=8,
                    ),
                ),
                (
                    "about",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="votes",
                        to="games.wordruling",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="word_votes",
                        to="accounts.player",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("about", "player"), name="one_vote_a_word")
                ],
            },
        ),
    ]
