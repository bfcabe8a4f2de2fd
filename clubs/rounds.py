"""A race's rounds: starting one, dealing its boards, and ending and scoring it.

A round is one ordinary solo game for each racer, so a guess never locks the race. Each board has
the round's deadline and ends by itself. The round is over when its last board is, and until then
a board that did not find the word is sealed, and does not show it.
"""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict, replace
from datetime import datetime, timedelta
from functools import partial
from typing import Any

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from chat.models import Decision
from chat.restrictions import require_free_of
from clubs.changes import acting, lock_groups, mark_changed, require_leader
from clubs.models import RACE_LIFETIME, Entry, Member, Race, RaceList, Round
from clubs.places import places_by_score, round_points
from games import rules
from games.editions import current_edition
from games.live import downtime
from games.models import OPEN_STATUSES, Game, Seat
from games.modes import Mode
from games.ops import throttle
from games.refusals import Refusal
from games.room.changes import changing, lock_games_of
from games.room.creation import blank_game, random_word, store_puzzle
from games.room.overdue import bring_up_to_date
from games.room.state import Room
from games.rulings import GuessOnly, dealable, stopped
from lists.words import Word, read_word
from solver.calibration import puzzle_rows
from solver.lexicon import current_lexicon
from solver.rulesets import COLOURS
from solver.word_sets import WordSet

FEWEST_RACERS, MOST_RACERS = 2, 60
SECONDS = range(10, 3601)
MOST_ROUNDS = 100


def read_own_word(typed: str | None, word_set: WordSet) -> Word | None:
    """A host's. It is typed unseen and starts a round at once, so the dictionary catches typos."""
    if typed is None:
        return None
    try:
        rules.read_secret(typed, word_set, current_lexicon(word_set), GuessOnly(word_set))
        return read_word(typed, "", word_set.language)
    except Refusal as refusal:
        which = _("The word cannot be used.")
        raise Refusal("bad_request", f"{which} {refusal.message}") from None


def require_open(race: Race) -> None:
    race.refresh_from_db(fields=["active_at"])
    if race.has_closed:
        raise Refusal(
            "expired", _("This race is over. Start another."), title=_("This race is over")
        )


def racers_in(round_: Round) -> QuerySet[Member]:
    return Member.objects.active().filter(group=round_.race_id).exclude(watched=round_)


def deadline_of(round_: Round, now: datetime) -> datetime | None:
    """Of a round that is under way. An outage is given back, as it is to each board."""
    if round_.ended_at or round_.deadline_at is None or round_.downtime is None:
        return None
    return round_.deadline_at + (downtime.total(now) - round_.downtime)


def give_list(race: Race, giver: Member, words: Sequence[Word]) -> None:
    """Its hints are a way to talk, so a mute stops it."""
    require_free_of(giver.player_id, Decision.Action.MUTE)
    RaceList.objects.create(race=race, giver=giver, words=[asdict(word) for word in words])


def add_round(race: Race, host: Member, own: Word | None, *, watch: bool | None) -> Round:
    """Whoever knows the word watches: a list's giver, or a host with a word of their `own`.

    Any other host who does not say whether they `watch` does as they did last time.
    """
    played = list(race.rounds.order_by("number").values_list("word", "watcher"))
    if len(played) >= MOST_ROUNDS:
        message = ngettext(
            "A race has %(count)s round at most. Start another.",
            "A race has %(count)s rounds at most. Start another.",
            MOST_ROUNDS,
        )
        raise Refusal("not_available", message % {"count": MOST_ROUNDS})
    add = partial(race.rounds.create, number=len(played) + 1)
    listed = RaceList.objects.filter(race=race).first()
    if listed and (to_come := listed.words[len(played) :]):
        if own:
            raise Refusal("not_available", _("This race's list still has words to play."))
        if watch and host.pk != listed.giver_id:
            raise Refusal("not_available", _("Only whoever gave the list can watch its words."))
        return add(dealt=False, watcher_id=listed.giver_id, **to_come[0])
    if own:
        return add(dealt=False, watcher=host, **asdict(own))
    if watch is None:
        watch = played[-1][1] == host.pk
    word = _fresh_word(race.word_set, [word for word, _watcher in played])
    return add(word=word, dealt=True, watcher=host if watch else None)


def _fresh_word(word_set: WordSet, played: list[str]) -> str:
    """A short list may run out. It then goes round again, but not from the word just played."""
    plays, words = Counter(played + played[-1:]), dealable(current_lexicon(word_set))
    fewest = min(plays[word] for word in words)
    return random_word(word_set, among=[word for word in words if plays[word] == fewest])


def start(race: Race, host: Member) -> None:
    with acting(host, as_leader=True):
        first = race.latest_round()
        if first.deadline_at is None:
            _begin(first)


def start_next(
    race: Race, host: Member, typed_word: str | None, watch: bool | None, after: int | None
) -> None:
    """`after` names the round that the host saw end, which makes a repeat harmless."""
    word = read_own_word(typed_word, race.word_set)
    with acting(host, as_leader=True):
        last = race.latest_round()
        if after is not None and after < last.number:
            return
        if last.ended_at is None:
            raise Refusal("not_available", _("This round has not ended yet."))
        require_open(race)
        _begin(add_round(race, host, word, watch=watch))
        throttle.spend("rounds", host.player_id)


def _begin(round_: Round) -> None:
    race, now = round_.race, timezone.now()
    require_open(race)
    racers = racers_in(round_).count()
    if racers < FEWEST_RACERS:
        raise Refusal("not_available", _("A race needs two players. Share the code first."))
    if racers > MOST_RACERS:
        message = ngettext(
            "%(count)s other is racing, so you can only watch.",
            "%(count)s others are racing, so you can only watch.",
            MOST_RACERS,
        )
        raise Refusal("full", message % {"count": MOST_RACERS})
    if round_.dealt and round_.word in stopped(race.word_set):  # Since the race was made.
        round_.word = _fresh_word(race.word_set, [])
    round_.deadline_at = now + timedelta(seconds=race.seconds)
    round_.downtime = downtime.total(now)
    round_.save()
    race.active_at = now
    race.save(update_fields=["active_at"])
    deal(round_)


def deal(round_: Round) -> None:
    """Give a board to each racer who has had none. The race must be locked."""
    for member in racers_in(round_).exclude(entries__round=round_).select_related("player"):
        timed = {"deadline_at": round_.deadline_at, "downtime": round_.downtime}
        deal_board(round_, member, Mode.RACE, sealed=True, **timed)


def deal_board(round_: Round, member: Member, mode: Mode, **game_fields: object) -> Game:
    race, word_set = round_.race, round_.word_set
    game = blank_game(mode, race.rules, word_set, current_edition(word_set), timezone.now())
    for name, value in (game_fields | {"race_code": race.code}).items():
        setattr(game, name, value)
    limit = puzzle_rows(word_set) if race.rules == COLOURS.name else None
    word = {"word": round_.word, "spelling": round_.spelling}
    store_puzzle(game, member.player, **word, hard=False, guess_limit=limit, dealt=round_.dealt)
    round_.entries.create(member=member, game=game)
    return game


def withdraw(entries: QuerySet[Entry]) -> None:
    """Call these boards off. That is after the commit, as no game is locked after its race."""
    codes = _open_boards(entries)

    def void_them() -> None:
        for code in codes:
            with suppress(Refusal), changing(code) as room:
                room.duel = rules.void(room.duel, room.now)

    transaction.on_commit(void_them, robust=True)


def _open_boards(entries: QuerySet[Entry]) -> list[str]:
    unfinished = entries.filter(game__status__in=OPEN_STATUSES)
    return list(unfinished.values_list("game__code", flat=True))


def on_board_changed(room: Room, **kwargs: Any) -> None:
    if room.traits.raced:
        mark_changed(room.game.race_code)


def on_board_ended(room: Room, **kwargs: Any) -> None:
    if room.traits.raced:
        code = room.game.race_code
        # After the commit, or two last boards could each see the other as open.
        transaction.on_commit(lambda: close_finished(race__code=code), robust=True)


def settle(race: Race) -> None:
    """Apply the time on access, so that no ending waits for a scheduler."""
    round_, now = race.latest_round(), timezone.now()
    if (deadline := deadline_of(round_, now)) is None:
        return
    if now >= deadline:
        bring_up_to_date(_open_boards(round_.entries.all()))
    close_finished(race=race)


def close_finished(**which: Any) -> None:
    """Every server also does this each second, in case one died just after a last guess."""
    in_play = Entry.objects.filter(round=OuterRef("pk"), game__status__in=OPEN_STATUSES)
    under_way = Round.objects.filter(ended_at=None, deadline_at__isnull=False, **which)
    for round_ in under_way.filter(~Exists(in_play)):
        _close(round_, early=False)


def end_early(race: Race, host: Member, number: int | None) -> None:
    """`number` names the round that the host meant, so that a late repeat cannot end the next."""
    require_leader(host)
    round_ = race.latest_round()
    if round_.deadline_at is None:
        raise Refusal("not_started", _("This race has not started yet."))
    if number in {None, round_.number}:
        _close(round_, early=True)


def shut(race: Race) -> bool:
    """Close a race as being idle would, and end its round. False if it had closed already."""
    with transaction.atomic():
        lock_groups([race.pk])
        idle_since = timezone.now() - RACE_LIFETIME
        still_open = Race.objects.filter(pk=race.pk, active_at__gt=idle_since)
        was_open = still_open.update(active_at=idle_since)
    for round_ in race.rounds.filter(ended_at=None, deadline_at__isnull=False):
        _close(round_, early=True)
    return bool(was_open)


def _close(round_: Round, *, early: bool) -> None:
    """Games are locked before their race, so this starts again if one is dealt in between."""
    entries = round_.entries.all()
    while True:
        with transaction.atomic():
            known = set(entries.values_list("pk", flat=True))
            lock_games_of(entries)
            lock_groups([round_.race_id])
            if set(entries.values_list("pk", flat=True)) != known:
                continue
            in_play = bool(_open_boards(entries))
            unended = Round.objects.filter(pk=round_.pk, ended_at=None)
            is_over = early or not in_play
            if is_over and unended.update(ended_at=timezone.now(), ended_early=in_play):
                _score(round_)
            return


def _score(round_: Round) -> None:
    seats = Seat.objects.filter(game__entry__round=round_, index=0)
    for code in seats.filter(score=None).values_list("game__code", flat=True):
        _unseal(code)
    score_on = dict(seats.values_list("game", "score"))
    entries = list(round_.entries.filter(member__in=racers_in(round_)))
    scores = [score_on[entry.game_id] for entry in entries]
    for entry, score, place, points in zip(
        entries, scores, places_by_score(scores), round_points(scores), strict=True
    ):
        entry.place, entry.points = score and place, points
    Entry.objects.bulk_update(entries, ["place", "points"])


def _unseal(code: str) -> None:
    """End the board if it is still open, and let it show the word."""
    with changing(code) as room:
        if room.duel.ending is None:
            room.duel = rules.forfeit(room.duel, 0, rules.Reason.TIME, room.now)
        room.duel = replace(room.duel, sealed=False)
