"""Daily Colours tallied only its wins. Its chart of everyone's results needs the losses too."""

from typing import Any

from django.db import migrations
from django.db.models import Count, F

LOST = 0


def tally_losses(apps: Any, schema_editor: Any) -> None:
    alias = schema_editor.connection.alias
    attempts, tallies = (
        apps.get_model("daily", name).objects.using(alias) for name in ("Attempt", "Tally")
    )
    losses = attempts.filter(
        challenge__rules="colours", completed_the_day=False, game__ended_at__lte=F("counts_until")
    )
    for challenge_id, players in losses.values_list("challenge").annotate(Count("pk")):
        tallies.update_or_create(
            challenge_id=challenge_id, score=LOST, defaults={"players": players}
        )


class Migration(migrations.Migration):
    dependencies = [("daily", "0002_zones_and_forwards")]

    operations = [migrations.RunPython(tally_losses, migrations.RunPython.noop)]
