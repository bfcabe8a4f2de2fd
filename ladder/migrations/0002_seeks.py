import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0002_former_names"),
        ("games", "0004_duel_options"),
        ("ladder", "0001_ratings"),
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
