from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def mark_dealt_secrets(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """The site has always chosen the word of the computer and of a puzzle, and both of a daily."""
    dealt = models.Q(game__mode__in=["computer", "solo"], index=1) | models.Q(game__mode="daily")
    seats = apps.get_model("games", "Seat").objects.using(schema_editor.connection.alias)
    seats.filter(dealt).update(dealt=True)


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0002_suspended_forfeit"),
    ]

    operations = [
        migrations.AddField(
            model_name="game",
            name="branch_at",
            field=models.PositiveSmallIntegerField(
                blank=True, help_text="How many of that game's guesses it began with.", null=True
            ),
        ),
        migrations.AddField(
            model_name="game",
            name="branch_of",
            field=models.CharField(
                blank=True,
                db_default="",
                default="",
                help_text="The game that this one carries on from.",
                max_length=8,
            ),
        ),
        migrations.AddField(
            model_name="game",
            name="continuation_code",
            field=models.CharField(
                blank=True,
                db_default="",
                default="",
                help_text="The branch in which the loser kept solving.",
                max_length=8,
            ),
        ),
        migrations.AddField(
            model_name="game",
            name="hints",
            field=models.JSONField(
                blank=True, help_text="Those given, as the view lists them.", null=True
            ),
        ),
        migrations.AddField(
            model_name="game",
            name="par",
            field=models.PositiveSmallIntegerField(
                blank=True,
                help_text="The computer's average, or a solo game's score to beat.",
                null=True,
            ),
        ),
        migrations.AddField(
            model_name="game",
            name="par_follows",
            field=models.BooleanField(
                db_default=False,
                default=False,
                help_text="The par came from the player's recent results.",
            ),
        ),
        migrations.AddField(
            model_name="seat",
            name="dealt",
            field=models.BooleanField(
                db_default=False,
                default=False,
                help_text="The site chose the secret, from the everyday words.",
            ),
        ),
        migrations.AddField(
            model_name="seat",
            name="skill",
            field=models.PositiveSmallIntegerField(
                blank=True, help_text="The review's figure, once it has been worked out.", null=True
            ),
        ),
        migrations.AlterField(
            model_name="game",
            name="mode",
            field=models.CharField(
                choices=[
                    ("online", "Online"),
                    ("computer", "Computer"),
                    ("local", "Pass & Play"),
                    ("daily", "Daily"),
                    ("solo", "Solo"),
                    ("lesson", "Lesson"),
                ],
                max_length=12,
            ),
        ),
        migrations.RunPython(mark_dealt_secrets, migrations.RunPython.noop),
    ]
