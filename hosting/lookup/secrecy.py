"""Which words the admin may see: only those that nobody is still looking for.

A game that is over can share its word with one that is not, and its guesses and hint give as much
away as the word does. No rule here compares words, since what it hid would then tell the admin,
who may be playing, that a word is in play.
"""

from django.db.models import QuerySet
from django.utils import timezone

from clubs.models import Quiz, Race, Round, is_open
from games.models import OPEN_STATUSES, Game, Seat
from games.modes import Mode
from games.room.state import Room


def why_hidden(room: Room, viewer_id: int) -> str:
    """Empty if that user may see the game's secrets and guesses."""
    if room.duel.ending is None:
        return "Words are hidden while the game is being played."
    if not room.duel.is_revealed:
        return "Words are hidden, since this game did not show them to its players."
    first = _first_of(room.game)
    if first is None:
        return "Words are hidden, since the game that this one follows has been deleted."
    if first.mode == Mode.DAILY:
        return "Words are hidden, since a daily can always be played from the archive."
    if first.race_code and _board_is_live(first):
        return "Words are hidden while others may still be given this word."
    players = [seat.player_id for seat in room.seats if seat.player_id]
    theirs = _open_games().filter(seats__player__in=players).distinct()
    if any(_first_of(game) == first for game in theirs.exclude(branch_of="", rematch_of="")):
        return "Words are hidden while a second try or a rematch is being played."
    # People choose a favourite word again.
    if _faces(viewer_id, players):
        return "Words are hidden while you are playing against one of these players."
    return ""


def rounds_shown(race: Race) -> list[Round]:
    """Those whose word and hint may be seen."""
    if _open_games().filter(race_code=race.code).exclude(branch_of="").exists():
        return []
    rounds = race.rounds.select_related("watcher").order_by("number")
    is_over = isinstance(race, Quiz) and race.has_closed
    over = list(rounds if is_over else rounds.exclude(ended_at=None))
    # A list is often set again, for the next class.
    setters = {one.watcher.player_id for one in over if one.watcher}
    busy = set(_live_set_rounds(setters).values_list("watcher__player", flat=True))
    return [one for one in over if one.dealt or (one.watcher and one.watcher.player_id not in busy)]


def holds_a_word_for(player_id: int, viewer_id: int) -> bool:
    """Whether that user is looking for a word that the player chose, or may yet be."""
    theirs = _live_set_rounds({player_id})
    playing = theirs.filter(race__members__player__user=viewer_id, race__members__state="active")
    return _faces(viewer_id, [player_id]) or playing.exists()


def _open_games() -> QuerySet[Game]:
    return Game.objects.filter(status__in=OPEN_STATUSES).exclude(expires_at__lte=timezone.now())


def _faces(viewer_id: int, players: list[int]) -> bool:
    own = _open_games().filter(seats__player__user=viewer_id)
    others = Seat.objects.filter(game__in=own, player__in=players).exclude(player__user=viewer_id)
    return others.exists()


def _first_of(game: Game) -> Game | None:
    """The game from which this one descends, by second tries and rematches."""
    earliest: Game | None = game
    while earliest and (code := earliest.branch_of or earliest.rematch_of):
        earliest = Game.objects.filter(code=code).first()
    return earliest


def _board_is_live(game: Game) -> bool:
    round_ = Round.objects.filter(entries__game=game).first()
    if round_ is None:  # Its group is deleted, perhaps to be set again with a typo mended.
        return not game.seats.get(index=1).dealt
    race = round_.race.specific
    assert isinstance(race, Race)
    return round_ not in rounds_shown(race)


def _live_set_rounds(setters: set[int]) -> QuerySet[Round]:
    return Round.objects.filter(is_open("race"), dealt=False, watcher__player__in=setters)
