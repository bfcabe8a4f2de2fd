from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("chat", "0005_names"),
    ]

    operations = [
        migrations.AlterField(
            model_name="block",
            name="known_as",
            field=models.TextField(
                blank=True,
                db_default="",
                default="",
                help_text="The nickname that was blocked, where the player's own name was not shown.",
            ),
        ),
        migrations.AlterField(
            model_name="report",
            name="name",
            field=models.TextField(
                blank=True,
                db_default="",
                default="",
                help_text="The nickname or club's name that was reported.",
            ),
        ),
        migrations.AlterField(
            model_name="report",
            name="reported_name",
            field=models.TextField(verbose_name="reported player"),
        ),
        migrations.AlterField(
            model_name="report",
            name="reporter_name",
            field=models.TextField(verbose_name="reporter"),
        ),
    ]
