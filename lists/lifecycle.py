"""This app's part in signing in, the data download and tidying up. Lists go with their owner."""

from typing import Any

from django.utils import timezone

from accounts.models import Player
from accounts.signals import Collect
from lists.models import KEPT_FOR, WordList


def carry_over(guest: Player, player: Player, **kwargs: Any) -> None:
    """Every list keeps its link, even past the most that a player may make."""
    guest.word_lists.update(owner=player)


def export(player: Player, collect: Collect = list, **kwargs: Any) -> dict[str, Any]:
    fields = ("code", "title", "language", "words", "saved_at", "used_at")
    return {"lists": collect(player.word_lists.order_by("pk").values(*fields).iterator())}


def delete_unused(**kwargs: Any) -> dict[str, int]:
    unused = WordList.objects.filter(used_at__lt=timezone.now() - KEPT_FOR)
    return {"lists deleted": unused.delete()[0]}
