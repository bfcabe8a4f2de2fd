"""Nicknames and clubs' names: reading and giving them, and taking them away.

They are stored bare, in any script. Put one in `<bdi>`, or through `isolated` where there is no
markup, and compare two with `are_alike`, never in SQL.

A name is the same for every reader. So a neutral one is written in the language of the words that
they play together, and never in that of whoever took the old one away.
"""

from collections.abc import Callable
from itertools import count
from typing import Any

import regex
from django.conf import settings
from django.core.exceptions import ValidationError
from django.db.models import Q
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, override

from accounts.models import Player
from accounts.names import Kind, are_alike, isolated, key_of
from accounts.names import read as read_name
from chat.models import Decision, Report
from chat.restrictions import require_free_of
from clubs.changes import acting, lock_groups
from clubs.models import FORMER_MEMBER, Club, Member
from games.models import Seat
from games.ops import throttle
from games.refusals import Refusal
from games.rules import Reason, Status

LONGEST_NICKNAME = 20
LONGEST_CLUB_NAME = 40
# A page could be read as meaning the reader, or the site's staff.
RESERVED = (gettext_noop("You"), gettext_noop("Moderator"), gettext_noop("Admin"), FORMER_MEMBER)
_NOT_LETTERS = regex.compile(r"[^\p{L}\p{M}]+")
# A word of so few letters is inside many an innocent name, as CAT is in Catherine.
_FOUND_BY_CHANCE = 4


def read_nickname(typed: str) -> str:
    nickname = _read(typed, LONGEST_NICKNAME, "nickname")
    if any(are_alike(nickname, reserved) for reserved in _reserved()):
        raise Refusal("bad_request", _("That nickname is reserved. Choose another."))
    return nickname


def _reserved() -> set[str]:
    """In every language of the pages, since any member may be reading any of them."""
    found: set[str] = set()
    for language, _name in settings.LANGUAGES:
        with override(language):
            found.update(map(_, RESERVED))
    return found


def read_club_name(typed: str) -> str:
    return _read(typed, LONGEST_CLUB_NAME, "name for the club")


def _read(typed: str, longest: int, what: Kind) -> str:
    try:
        return read_name(typed, longest, what)
    except ValidationError as error:
        raise Refusal("bad_request", error.messages[0]) from None


def known_as(member: Member, club: Club) -> str:
    """In a challenge, where the two may know each other by nothing else.

    Isolated once here, the names are safe in every sentence that a page or an alert makes.
    """
    return f"{isolated(member.nickname)} ({isolated(club.name)})"


def give_nickname(member: Member, nickname: str) -> None:
    """Saves the member. Their group must be locked."""
    require_not_refused(member.player_id, nickname)
    if _is_taken(member, nickname):
        message = _("Someone here already has that nickname, or one very like it. Choose another.")
        raise Refusal("name_taken", message)
    if member.nickname not in {"", nickname}:
        _require_no_spoiler(member, nickname)
        _spend_a_change(member)
    member.nickname, member.key = nickname, key_of(nickname)
    member.save()


def change_nickname(member: Member, typed: str) -> None:
    nickname = read_nickname(typed)
    with acting(member):
        if nickname != member.nickname:  # It stays theirs even if an older release let in a twin.
            give_nickname(member, nickname)


def rename_club(owner: Member, typed: str) -> None:
    name = read_club_name(typed)
    with acting(owner, as_leader=True):
        require_not_refused(owner.player_id, name)
        _spend_a_change(owner)
        Club.objects.filter(pk=owner.group_id).update(name=name, named_by=owner.player_id)


def require_not_refused(player_id: int, name: str) -> None:
    upheld = Report.objects.filter(reported=player_id, status=Report.Status.UPHELD)
    if any(are_alike(name, refused) for refused in upheld.values_list("name", flat=True)):
        raise Refusal("bad_request", _("A moderator has taken that name away. Choose another."))


def _is_taken(member: Member, nickname: str) -> bool:
    others = Member.objects.active().filter(group=member.group_id).exclude(pk=member.pk)
    # A club's quiz keeps each member's nickname for them.
    others |= Member.objects.in_club_of(member.group).active().exclude(player=member.player_id)
    return any(are_alike(nickname, taken) for taken in others.values_list("nickname", flat=True))


def _require_no_spoiler(member: Member, nickname: str) -> None:
    """Of a word that others may still play. Only those that the member knows are looked for, so
    that a refusal tells them nothing."""
    shown = Q(game__sealed=False) | Q(game__end_reason=Reason.SOLVED)
    known = member.entries.filter(shown, game__status=Status.FINISHED, round__ended_at=None)
    for entry in known.select_related("round__race"):
        word, fold = entry.round.word, entry.round.word_set.language.fold
        parts = [fold(part) for part in _NOT_LETTERS.split(nickname)]
        letters = "".join(parts)
        if word in (letters if len(word) > _FOUND_BY_CHANCE else [letters, *parts]):
            raise Refusal("bad_request", _("That nickname would give a word away. Choose another."))


def _spend_a_change(member: Member) -> None:
    """A name that keeps changing is a way to talk, so a mute stops it."""
    require_free_of(member.player_id, Decision.Action.MUTE, Decision.Action.SUSPEND)
    throttle.spend("renames", member.player_id)


def clear_nickname(leader: Member, other_id: int) -> None:
    with acting(leader, as_leader=True):
        _give_neutral_nickname(leader.fellow(other_id))


def take_away(player: Player | None, name: str, code: str, **kwargs: Any) -> None:
    """Wherever the player has used it, and from the club in which it was reported."""
    was_there = Q(code=code) | Q(former_codes__code=code)
    suspects = Club.objects.filter(was_there | Q(named_by__in=[player]))
    clubs = [club for club in suspects if are_alike(club.name, name)]
    memberships = Member.objects.filter(player__in=[player])
    nicknamed = [member for member in memberships if are_alike(member.nickname, name)]
    lock_groups([*(club.pk for club in clubs), *(member.group_id for member in nicknamed)])

    for member in nicknamed:
        _give_neutral_nickname(member)
    for club in clubs:
        with override(club.language):
            # Translators: a club's name, in place of one that a moderator took away.
            Club.objects.filter(pk=club.pk).update(name=_("Our club"), named_by=None)
        _clear_seats(Q(player__memberships__group=club.pk), str.endswith, f"({club.name})")
    _clear_seats(Q(player__in=[player]), str.startswith, f"{name} (")


def _give_neutral_nickname(member: Member) -> None:
    _clear_seats(Q(player=member.player_id), str.startswith, f"{member.nickname} (")
    with override(member.group.specific.language):
        # Translators: a nickname, in place of one that was taken away. 20 characters at most.
        pattern = _("Player %(number)s")
    neutral = (pattern % {"number": number} for number in count(1))
    member.nickname = next(free for free in neutral if not _is_taken(member, free))
    member.key = key_of(member.nickname)
    member.save(update_fields=["nickname", "key"])


def _clear_seats(whose: Q, has: Callable[[str, str], bool], part: str) -> None:
    seats = Seat.objects.filter(whose).exclude(known_as="")
    labels = seats.values_list("known_as", flat=True).distinct()
    named = [label for label in labels if has(key_of(label), key_of(part))]
    seats = seats.filter(known_as__in=named)
    for language in set(seats.values_list("game__language", flat=True)):
        with override(language):
            # Translators: an opponent's name, in place of a nickname that was taken away.
            seats.filter(game__language=language).update(known_as=_("Club member"))
