import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("accounts", "0002_former_names"),
        ("games", "0004_duel_options"),
    ]

    operations = [
        migrations.CreateModel(
            name="WalkOut",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("absent", "Absent"),
                            ("cancelled", "Cancelled"),
                            ("left", "Left"),
                            ("away", "Away"),
                            ("stalled", "Stalled"),
                        ],
                        max_length=12,
                    ),
                ),
                ("at", models.DateTimeField()),
                (
                    "games_since",
                    models.PositiveSmallIntegerField(
                        db_default=0,
                        default=0,
                        help_text="Quick matches played to the end, to make up for it.",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="accounts.player",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Exclusion",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "cause",
                    models.CharField(
                        choices=[
                            ("opted_out", "Chose not to be listed"),
                            ("unranked", "Taken off the ladder by a moderator"),
                        ],
                        max_length=12,
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="ladder_exclusions",
                        to="accounts.player",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("player", "cause"), name="excluded_once")
                ],
            },
        ),
        migrations.CreateModel(
            name="Rating",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("rules", models.CharField(max_length=12)),
                ("rating", models.FloatField(db_default=1500.0, default=1500.0)),
                ("deviation", models.FloatField(db_default=350.0, default=350.0)),
                ("volatility", models.FloatField(db_default=0.06, default=0.06)),
                ("games", models.PositiveIntegerField(db_default=0, default=0)),
                ("played_at", models.DateTimeField(blank=True, null=True)),
                (
                    "settled_until",
                    models.DateTimeField(
                        blank=True, help_text="When absence makes it provisional.", null=True
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="ratings",
                        to="accounts.player",
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(
                        fields=["rules", "-rating", "player", "settled_until", "played_at"],
                        name="ratings_best_first",
                    )
                ],
                "constraints": [
                    models.UniqueConstraint(
                        fields=("player", "rules"), name="one_rating_per_rule_set"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="RatingEntry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("before", models.FloatField()),
                ("after", models.FloatField()),
                ("deviation", models.FloatField(help_text="After the game.")),
                (
                    "uncounted",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("no_result", "Cancelled or expired"),
                            ("too_short", "Ended before each had guessed"),
                            ("pair_limit", "Past the pair's games for the day"),
                            ("unranked", "The player was off the ladder"),
                            ("spared", "The opponent was off the ladder"),
                        ],
                        db_default="",
                        default="",
                        max_length=12,
                    ),
                ),
                ("made_at", models.DateTimeField()),
                (
                    "game",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="rating_entries",
                        to="games.game",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="rating_entries",
                        to="accounts.player",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "rating ledger",
                "constraints": [
                    models.UniqueConstraint(fields=("game", "player"), name="game_rated_once")
                ],
            },
        ),
        migrations.CreateModel(
            name="Seek",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("rules", models.CharField(max_length=12)),
                ("since", models.DateTimeField()),
                ("lapses_at", models.DateTimeField()),
                (
                    "at_front",
                    models.BooleanField(
                        db_default=False,
                        default=False,
                        help_text="Their last game was called off by its other player.",
                    ),
                ),
                (
                    "game",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="games.game",
                    ),
                ),
                (
                    "player",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="accounts.player",
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(
                        condition=models.Q(("game", None)),
                        fields=["lapses_at"],
                        name="unpaired_seeks",
                    )
                ],
            },
        ),
    ]
