import django.core.validators
import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import invitations.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("accounts", "0006_usual_words"),
    ]

    operations = [
        migrations.CreateModel(
            name="Invitation",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "token",
                    models.CharField(
                        default=invitations.models.new_token,
                        editable=False,
                        max_length=20,
                        unique=True,
                    ),
                ),
                (
                    "label",
                    models.CharField(
                        blank=True,
                        help_text="Such as “Class 4B”. Only the admin shows it.",
                        max_length=80,
                    ),
                ),
                (
                    "most_uses",
                    models.PositiveIntegerField(
                        blank=True,
                        help_text="Each new player is one use. Leave it empty for no limit.",
                        null=True,
                        validators=[django.core.validators.MinValueValidator(1)],
                    ),
                ),
                (
                    "expires_at",
                    models.DateTimeField(
                        blank=True,
                        help_text="In UTC. Those who came in before then stay. Leave it empty for never.",
                        null=True,
                        verbose_name="expires",
                    ),
                ),
                (
                    "allows_friends",
                    models.BooleanField(
                        default=False,
                        help_text="Their game, race, quiz and club links let a friend in, as one use of this link.",
                        verbose_name="its players may bring friends",
                    ),
                ),
                ("uses", models.PositiveIntegerField(default=0, editable=False)),
                (
                    "created_at",
                    models.DateTimeField(
                        default=django.utils.timezone.now, editable=False, verbose_name="made"
                    ),
                ),
                (
                    "withdrawn_at",
                    models.DateTimeField(
                        blank=True, editable=False, null=True, verbose_name="withdrawn"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Entrant",
            fields=[],
            options={
                "verbose_name": "player's access",
                "verbose_name_plural": "players in and out",
                "proxy": True,
                "default_permissions": ["view", "change"],
                "indexes": [],
                "constraints": [],
            },
            bases=("accounts.player",),
        ),
        migrations.CreateModel(
            name="Admission",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "is_friend",
                    models.BooleanField(
                        default=False, help_text="They came by a player's own link."
                    ),
                ),
                (
                    "admitted_at",
                    models.DateTimeField(db_index=True, default=django.utils.timezone.now),
                ),
                ("shut_out_at", models.DateTimeField(blank=True, null=True)),
                (
                    "retry_key",
                    models.CharField(
                        blank=True,
                        help_text="Knows a new guest's browser, if its reply was lost.",
                        max_length=64,
                    ),
                ),
                (
                    "player",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="admission",
                        to="accounts.player",
                    ),
                ),
                (
                    "invitation",
                    models.ForeignKey(
                        blank=True,
                        help_text="Empty if an admin let them in.",
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="admissions",
                        to="invitations.invitation",
                    ),
                ),
            ],
        ),
    ]
