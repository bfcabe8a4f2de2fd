from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("daily", "0003_tally_lost_puzzles"),
    ]

    operations = [
        migrations.AddField(
            model_name="attempt",
            name="tried_elsewhere",
            field=models.BooleanField(
                db_default=False,
                default=False,
                help_text="A guess was made in time on a board that gave way to this one at a sign-in.",
            ),
        ),
    ]
