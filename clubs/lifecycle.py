"""This app's part in signing in, deletion, suspension, the data download and tidying up."""

from datetime import timedelta
from typing import Any

from django.db.models import Count, F, Min, QuerySet
from django.utils import timezone

from accounts.models import Player
from chat.restrictions import is_suspended
from clubs.changes import lock_groups
from clubs.membership import depart
from clubs.models import Club, Entry, Member, Race
from clubs.rounds import withdraw
from games.models import Game

RACES_KEPT_FOR = timedelta(days=30)
# Of two places in one group, the one that is kept. A tie goes to the account's.
_PRECEDENCE = [Member.State.ACTIVE, Member.State.REMOVED, Member.State.LEFT]


def carry_over(guest: Player, player: Player, **kwargs: Any) -> None:
    lock_groups(guest.memberships.values_list("group", flat=True))
    # A round may have begun since the guest's other seats were moved.
    guest.seats.update(player=player)
    for own in player.memberships.filter(group__in=guest.memberships.values("group")):
        pair = [own, guest.memberships.get(group=own.group_id)]
        for member, other in (pair, pair[::-1]):
            if _got_round_a_removal(member, other):
                depart(member, Member.State.REMOVED)
        _combine(*sorted(pair, key=lambda member: _PRECEDENCE.index(Member.State(member.state))))
    guest.memberships.update(player=player)
    guest.clubs_named.update(named_by=player)
    if is_suspended(player.pk):
        leave_races(player)


def _got_round_a_removal(member: Member, other: Member) -> bool:
    """If both were in at once, it was a duplicate that went. A leader could undo it anyway."""
    removed_at = other.left_at if other.state == Member.State.REMOVED else None
    has_joined_since = removed_at is not None and member.joined_at > removed_at
    return has_joined_since and member.is_active and not member.leads


def _combine(kept: Member, other: Member) -> None:
    other.watched.update(watcher=kept)
    # In each round one board stands, and none does for whoever watched it.
    rounds = set(kept.watched.values_list("pk", flat=True))
    for entry in _best_first(Entry.objects.filter(member__in=[kept, other])):
        if entry.round_id in rounds:
            spare = Entry.objects.filter(pk=entry.pk)
            spare.update(member=None)
            withdraw(spare)
        rounds.add(entry.round_id)
    other.entries.update(member=kept)
    other.stays.update(member=kept)
    # A final week that has both keeps both rows, and the spare one loses its name.
    other.standings.exclude(monday__in=kept.standings.values("monday")).update(member=kept)

    if other.is_active:
        kept.leads, kept.joined_at = kept.leads or other.leads, min(kept.joined_at, other.joined_at)
    other.delete()
    kept.save()


def _best_first(entries: QuerySet[Entry]) -> QuerySet[Entry]:
    """The solved, then those still open, and of those the one that is further on."""
    return entries.annotate(
        score=Min("game__seats__score"), made=Count("game__seats__guesses")
    ).order_by(
        F("score").asc(nulls_last=True), F("game__ended_at").desc(nulls_first=True), "-made", "pk"
    )


def leave_everything(player: Player, **kwargs: Any) -> None:
    lock_groups(player.memberships.values_list("group", flat=True))
    # A round may have begun since the player's other games were deleted.
    Game.objects.filter(entry__member__player=player).delete()
    for member in player.memberships.active():
        depart(member, Member.State.LEFT)


def leave_races(player: Player, **kwargs: Any) -> None:
    """On being suspended. A host's races go on under someone else."""
    racing = player.memberships.active().in_races()
    lock_groups(racing.values_list("group", flat=True))
    for member in racing:
        depart(member, Member.State.LEFT)


def export(player: Player, **kwargs: Any) -> dict[str, Any]:
    exported: dict[str, list[dict[str, Any]]] = {"clubs": [], "races": [], "quizzes": []}
    for member in player.memberships.select_related("group__club", "group__race").order_by("pk"):
        group = member.group.specific
        # Someone who is out of a club does not learn its new link or name from here.
        row: dict[str, Any] = {
            "code": group.code if member.is_active else None,
            "nickname": member.nickname,
            "state": member.state,
            group.leader_title: member.leads,
            "joined_at": member.joined_at,
            "left_at": member.left_at,
        }
        if isinstance(group, Club):
            row["name"] = group.name if member.is_active else None
            row["language"] = group.language
            row["stays"] = list(member.stays.order_by("pk").values("first_day", "left_on"))
            weeks = member.standings.order_by("monday")
            row["weeks"] = list(weeks.values("monday", "place", "points", "days", "games"))
        else:
            row["language"], row["length"] = group.language, group.length
            fields = {"number": F("round__number"), "board": F("game__code")}
            row["rounds"] = list(member.entries.order_by("pk").values("place", "points", **fields))
        exported[group.plural].append(row)
    return exported


def delete_old_races(**kwargs: Any) -> dict[str, int]:
    """Their boards stay among each player's games."""
    old = Race.objects.live().filter(active_at__lt=timezone.now() - RACES_KEPT_FOR)
    return {"races deleted": old.delete()[1].get(Race._meta.label, 0)}
