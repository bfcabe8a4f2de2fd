"""The one way to change a group: under its lock, which is taken after players' and games'."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts.lifecycle import lock_player
from clubs.models import Group, Member, Race
from games.live import broadcast
from games.refusals import Refusal

_ONLY_THE = {
    "owner": gettext_noop("Only the owner can do that."),
    "host": gettext_noop("Only the host can do that."),
    # Translators: the setter is whoever chose a quiz's words.
    "setter": gettext_noop("Only the setter can do that."),
}


@contextmanager
def acting(member: Member, *, as_leader: bool = False) -> Iterator[None]:
    """Lock the member's group for the block, and check that they may still act in it."""
    with transaction.atomic():
        lock_player(member.player_id)
        lock_groups([member.group_id])
        try:
            member.refresh_from_db(fields=["player", "nickname", "key", "state", "leads"])
        except Member.DoesNotExist:
            raise Refusal("not_a_member") from None
        if not member.is_active:
            raise Refusal("not_a_member")
        if as_leader:
            require_leader(member)
        yield


def require_leader(member: Member) -> None:
    if not member.leads:
        raise Refusal("forbidden", _(_ONLY_THE[member.group.specific.leader_title]))


def lock_groups(ids: Iterable[int]) -> list[Group]:
    """Those that still exist. A race's sockets hear of whatever the transaction goes on to do."""
    held = list(Group.objects.select_for_update(no_key=True).filter(pk__in=ids).order_by("pk"))
    for group in held:
        if group.code.startswith(Race.initial):
            mark_changed(group.code)
    return held


def mark_changed(code: str) -> None:
    broadcast.announce(topic_of(code))


def topic_of(code: str) -> str:
    return f"race.{code}"
