from typing import Any

import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import accounts.names


def clear_unseen_names(apps: Any, schema_editor: Any) -> None:
    """An account's row was given a guest name that nobody saw, and searches found it by that."""
    players = apps.get_model("accounts", "Player").objects.using(schema_editor.connection.alias)
    players.exclude(user=None).update(guest_name="")


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0003_challengers"),
    ]

    operations = [
        migrations.AlterField(
            model_name="player",
            name="guest_name",
            field=models.TextField(default=accounts.names.friendly_name),
        ),
        migrations.CreateModel(
            name="FormerGuestName",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.TextField()),
                ("given_up_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="former_guest_names",
                        to="accounts.player",
                    ),
                ),
            ],
            options={
                "ordering": ["-given_up_at", "-pk"],
            },
        ),
        migrations.RunPython(clear_unseen_names, migrations.RunPython.noop),
    ]
