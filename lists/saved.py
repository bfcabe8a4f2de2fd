"""Saved lists: finding, saving, changing and reporting one."""

from typing import Any

from django.db import transaction
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, ngettext

from accounts.models import Player
from accounts.players import find_player
from chat.models import Decision
from chat.reports import read_reason, report_words
from chat.restrictions import lock_if_free_of
from games.codes import read_list_code
from games.ops import throttle
from games.refusals import Refusal
from games.web.responses import address_of
from games.web.visitors import new_guest, player_or_new_guest
from lists.models import WordList

MOST_LISTS = 200
NOT_FOUND = gettext_noop(
    "No list has this link. It may have been deleted, or cut short when it was copied."
)


def find(request: HttpRequest, code: str) -> WordList:
    """It counts as a use, which keeps the list from being tidied away."""
    lists = WordList.objects.filter(code=read_list_code(code) or "")
    if (found := lists.first()) is None:
        throttle.spend("address_wrong_codes", address_of(request))
        raise Refusal("not_found", _(NOT_FOUND))
    if not is_own(request, found):
        # Past the limit a right code is refused too, or guessing codes would still pay.
        throttle.check("address_wrong_codes", address_of(request))
    lists.update(used_at=timezone.now())
    return found


def is_own(request: HttpRequest, word_list: WordList) -> bool:
    player = find_player(request)
    return player is not None and player.pk == word_list.owner_id


def add(request: HttpRequest, draft: WordList) -> WordList:
    """A list that the player has already is not saved again, so a repeat changes nothing."""
    address = address_of(request)
    if player := find_player(request):
        return _add(player, draft, address)
    throttle.check("address_lists", address)
    return _add(new_guest(request), draft, address)


@transaction.atomic
def _add(owner: Player, draft: WordList, address: str) -> WordList:
    _lock_writer(owner)
    theirs = owner.word_lists
    if same := theirs.filter(title=draft.title, language=draft.language, words=draft.words).first():
        return same
    if theirs.count() >= MOST_LISTS:
        message = ngettext(
            "You can keep %(count)s list. Delete an old one first.",
            "You can keep %(count)s lists. Delete an old one first.",
            MOST_LISTS,
        )
        raise Refusal("full", message % {"count": MOST_LISTS})
    throttle.spend("lists", owner.pk)
    throttle.spend("address_lists", address)
    return theirs.create(title=draft.title, language=draft.language, words=draft.words)


@transaction.atomic
def change(word_list: WordList, draft: WordList, version: str) -> None:
    """`version` is the one that was edited. Any other may be another tab's work."""
    _lock_writer(word_list.owner)
    lists = WordList.objects.filter(pk=word_list.pk)
    if (stored := lists.first()) is None:
        raise Refusal("not_found", _("This list has just been deleted."))
    if stored.version not in {version, draft.version}:
        raise Refusal(
            "out_of_step", _("This list was changed in another tab or on another device.")
        )
    lists.update(
        title=draft.title, language=draft.language, words=draft.words, saved_at=timezone.now()
    )


def _lock_writer(player: Player) -> None:
    """A list that is passed on is a way to talk, so a mute stops it being written."""
    lock_if_free_of(player.pk, Decision.Action.MUTE, Decision.Action.SUSPEND)


def report(request: HttpRequest, word_list: WordList, reason: str) -> None:
    reason = read_reason(reason)  # Before any guest is made.
    words = [(one.written, one.hint) for one in word_list.entries]
    reporter = player_or_new_guest(request)
    report_words(reporter, word_list.owner, word_list.code, word_list.title, words, reason)


def take_away(code: str, **kwargs: Any) -> None:
    WordList.objects.filter(code=code).delete()
