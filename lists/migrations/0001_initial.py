import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import games.codes


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("accounts", "0006_usual_words"),
    ]

    operations = [
        migrations.CreateModel(
            name="WordList",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "code",
                    models.CharField(default=games.codes.new_list_code, max_length=16, unique=True),
                ),
                ("title", models.TextField(blank=True)),
                ("language", models.CharField(db_default="en", default="en", max_length=8)),
                (
                    "words",
                    models.JSONField(
                        default=list, help_text="Each has a word, a hint and a spelling."
                    ),
                ),
                (
                    "saved_at",
                    models.DateTimeField(
                        default=django.utils.timezone.now, help_text="When it was made or edited."
                    ),
                ),
                (
                    "used_at",
                    models.DateTimeField(
                        db_index=True,
                        default=django.utils.timezone.now,
                        help_text="When anyone last opened or used it.",
                    ),
                ),
                (
                    "owner",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="word_lists",
                        to="accounts.player",
                    ),
                ),
            ],
        ),
    ]
