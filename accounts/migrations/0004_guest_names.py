import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import accounts.names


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
    ]
