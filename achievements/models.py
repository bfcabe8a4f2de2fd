from django.db import models

from accounts.models import Player
from games import codes


class Step(models.Model):
    """What one game did toward one achievement. Whether that is earned is read from these.

    Two games never write the same row, so they can end at once with no lock between them. A step
    only names its game, and so outlasts it.
    """

    player = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="steps")
    key = models.CharField(max_length=32, help_text="The achievement's.")
    mark = models.TextField(help_text="Such as a day. Steps with the same mark count as one.")
    game_code = models.CharField(max_length=codes.LENGTH)
    seat_index = models.PositiveSmallIntegerField()
    made_at = models.DateTimeField(help_text="When the game ended.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["game_code", "seat_index", "key"], name="one_step")
        ]

    def __str__(self) -> str:
        return f"{self.key} in {self.game_code}"


class Scan(models.Model):
    """A player's stored games have been searched for steps."""

    player = models.OneToOneField(Player, on_delete=models.CASCADE, primary_key=True)
    table = models.CharField(max_length=8, help_text="A digest of the achievements looked for.")

    def __str__(self) -> str:
        return f"Scan of player {self.pk}"
