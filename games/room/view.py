"""What one seat may see. Pages, replies and frames all carry this and nothing else of a game.

It is built up field by field, and each field is declared in `view_types.py`, so a secret cannot get
in by accident.
"""

from collections.abc import Callable
from datetime import datetime
from typing import Any, cast

from django.utils import timezone

from accounts.signals import combine, gather
from games import clock
from games.room.par import even_par
from games.room.state import MILLISECOND, Room
from games.room.view_types import (
    Clock,
    Continuation,
    EitherSide,
    Forfeit,
    Hint,
    Opponent,
    ReasonShown,
    Rematch,
    RematchStage,
    Result,
    View,
    Who,
)
from games.rules import FORFEITS, Status
from games.signals import view_requested
from games.verdicts import Verdict, closeness, verdict
from games.wording.hints import hint_in_words
from solver.definitions import define

Offered = Callable[[Room, int], bool]

# When a seat is offered each command, for the view's `can`. Registering a command adds it.
OFFERS: dict[str, Offered] = {}


def view_for(room: Room, seat: int) -> View:
    game, duel, control = room.game, room.duel, room.duel.time_control
    spellings = {
        side.secret: room.spelling(index)
        for index, side in enumerate(duel.sides)
        if side.secret and duel.is_revealed
    }
    definitions = {
        word: found for word in spellings if (found := define(word, duel.word_set, spellings[word]))
    }
    rematch, rematch_stage = _rematch(room, seat)
    own: View = {
        "code": game.code,
        "version": game.version,
        "mode": game.mode,
        "traits": dict(room.traits.flags, chat=room.chat != "off"),
        "title": game.title,
        "puzzle": duel.is_puzzle,
        "rules": game.rules,
        "language": game.language,
        "length": game.length,
        "alphabet": duel.word_set.alphabet,
        "level": game.level,
        "par": game.par,
        "par_follows": game.par_follows,
        "next_par": even_par(room.seats[0].player, game.word_set)
        if game.par_follows and duel.ending
        else None,
        "guess_limit": game.guess_limit,
        "hard": game.hard,
        "equal_turns": game.equal_turns,
        "secrets": game.secrets,
        "time_control": {"seconds": control.seconds, "increment": control.increment}
        if control
        else None,
        "days": game.days,
        "rated": game.rated,
        "strangers": game.strangers,
        "quick_match": game.is_quick_match,
        "challenger": _who(0, seat) if game.is_challenge else None,
        "status": duel.status.value,
        "your_turn": duel.turn == seat,
        "last_guess": None if duel.last_guess is None else _who(duel.last_guess, seat),
        "clock": _clock(room, seat),
        "begin_by": timestamp(duel.begin_by),
        "deadline_at": timestamp(duel.move_by),
        "expires_at": timestamp(duel.expires_at),
        "claimable_at": timestamp(room.claimable_at),
        "cancellable_at": timestamp(room.cancellable_at(seat)),
        "can": _offered_to(room, seat),
        "you": {**_side(room, seat), "secret": room.secret_shown(seat, seat)},
        "opponent": _opponent(room, 1 - seat),
        "opponent_close": closeness(duel, 1 - seat),
        "result": _result(room, seat),
        "verdict": _verdict(room, seat),
        "spellings": spellings,
        "dealt_words": room.dealt_words,
        "definitions": {word: found.text for word, found in definitions.items()},
        "definition_sources": {word: found.source for word, found in definitions.items()},
        "rematch": rematch,
        "rematch_stage": rematch_stage,
        "rematch_of": {"code": game.rematch_of, "asked_by": _who(game.asked_by, seat)}
        if game.rematch_of and game.asked_by is not None
        else None,
        "hints": [_hint(stored, room) for stored in game.hints] if game.hints else [],
        "assisted": game.is_assisted,
        "continuation": _continuation(room, seat),
        "branch": {"code": game.branch_of, "guesses": game.branch_at or 0}
        if game.branch_of
        else None,
        "race": {"code": game.race_code} if room.traits.raced else None,
    }
    if room.chat == "phrases":
        own["phrases_only"] = True
    if room.is_with_barred_stranger:
        own["strangers_off"] = True
    return cast(View, combine(own, gather(view_requested, room=room, seat=seat)))


def timestamp(moment: datetime | None) -> str | None:
    return f"{moment.isoformat()[:19]}Z" if moment else None


def _who(other: int, seat: int) -> Who:
    return "you" if other == seat else "opponent"


def _clock(room: Room, seat: int) -> Clock | None:
    if (control := room.duel.time_control) is None:
        return None
    shown, now = room.duel.clock or clock.Clock.full(control), timezone.now()
    if room.is_clock_held:
        shown = shown.stopped(room.now)
    you, opponent = (max(0, shown.left_at(s, now) // MILLISECOND) for s in (seat, 1 - seat))
    running = None if shown.running is None else _who(shown.running, seat)
    return {"you": you, "opponent": opponent, "running": running}


def _side(room: Room, seat: int) -> EitherSide:
    side = room.duel.sides[seat]
    return {
        "seat": seat,
        "name": room.name_of(seat),
        "locked": bool(side.secret),
        "arrived": not room.traits.remote or room.arrived_at(seat) is not None,
        "gave_kudos": room.seats[seat].gave_kudos,
        "called_off": side.called_off.value if side.called_off else None,
        "guesses": [{"word": move.word, "clue": room.duel.rules.show(move)} for move in side.moves],
        **room.duel.rules.knowledge(side.moves, room.duel.word_set.alphabet),
    }


def _opponent(room: Room, seat: int) -> Opponent | None:
    if room.is_empty(seat) or room.duel.is_puzzle:
        return None
    present = not room.traits.remote or room.attendance.is_present(seat)
    return {**_side(room, seat), "present": present}


def _result(room: Room, seat: int) -> Result | None:
    duel = room.duel
    ending = duel.ending
    if ending is None or (duel.status is Status.CANCELLED and not duel.started):
        return None
    is_forfeit = ending.reason in FORFEITS
    result: Result = {
        "winner": None if ending.winner is None else _who(ending.winner, seat),
        "reason": "forfeit" if is_forfeit else cast(ReasonShown, ending.reason.value),
        "forfeit": cast(Forfeit, ending.reason.value) if is_forfeit else None,
        "score": duel.score(seat),
        "opponent_secret": room.secret_shown(1 - seat, seat),
    }
    if duel.equal_turns:
        result["opponent_score"] = duel.score(1 - seat)
    return result


def _verdict(room: Room, seat: int) -> Verdict | None:
    """Only for what was all the player's own work."""
    game = room.game
    if game.is_assisted or game.branch_of or room.traits.guided:
        return None
    return verdict(room.duel, seat, par=game.par, level=game.level)


def _hint(stored: dict[str, Any], room: Room) -> Hint:
    """The second release stored a hint's English text, and not what was found."""
    text = stored.get("text") or hint_in_words(stored["findings"], room.duel.word_set)
    hint: Hint = {"kind": stored["kind"], "text": text, "guess": stored["guess"]}
    if "word" in stored:
        hint["word"] = stored["word"]
    return hint


def _continuation(room: Room, seat: int) -> Continuation | None:
    code = room.game.continuation_code
    return {"code": code} if code and room.loser_played_by(seat) is not None else None


def _rematch(room: Room, seat: int) -> tuple[Rematch | None, RematchStage | None]:
    rematch, asked_by = room.load_rematch(), room.game.rematch_asked_by
    if rematch is None or asked_by is None:
        return None, None
    offer: Rematch = {"code": rematch.game.code, "asked_by": _who(asked_by, seat)}
    if rematch.duel.ending:
        return offer, "over"
    return offer, "offered" if rematch.duel.needs_secret(1 - asked_by) else "accepted"


def _offered_to(room: Room, seat: int) -> list[str]:
    return [name for name, is_offered in OFFERS.items() if is_offered(room, seat)]
