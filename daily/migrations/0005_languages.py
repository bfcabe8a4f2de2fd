from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("daily", "0004_tried_elsewhere"),
        ("games", "0010_word_sets"),
    ]

    operations = [
        migrations.RemoveConstraint(
            model_name="challenge",
            name="one_challenge_a_day",
        ),
        migrations.AddField(
            model_name="challenge",
            name="language",
            field=models.CharField(db_default="en", default="en", max_length=8),
        ),
        migrations.AddConstraint(
            model_name="challenge",
            constraint=models.UniqueConstraint(
                fields=("date", "rules", "language"), name="one_challenge_a_day"
            ),
        ),
    ]
