"""One day's table in one daily, and a player's place in each of their clubs."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Any

from clubs.models import Club, Member
from clubs.places import places_by_score
from daily.models import Attempt
from daily.results import with_results
from daily.series import Series
from games.models import Game, Guess
from games.modes import Mode
from games.room.state import Room
from games.room.view_types import ClubPlace
from solver.clues import Move
from solver.rulesets import RULE_SETS

# Far enough back to explain a newcomer's first week. Their older results stay their own.
SHOWN_BEFORE_JOINING = timedelta(days=7)


@dataclass(frozen=True)
class Result:
    member: Member
    game_id: int
    score: int | None
    place: int


@dataclass(frozen=True)
class Table:
    series: Series
    day: date
    results: list[Result]
    # Whether the viewer has finished this daily, and so may see the boards.
    is_unlocked: bool

    @property
    def title(self) -> str:
        return self.series.title_of(self.day)

    def boards_of(self, results: Sequence[Result]) -> dict[int, list[dict[str, Any]]] | None:
        """By game. The only way to a board, so that nothing can show one too early."""
        if not self.is_unlocked:
            return None
        show, boards = RULE_SETS[self.series.rules].show, defaultdict(list)
        games = [result.game_id for result in results]
        guesses = Guess.objects.filter(seat__game__in=games, seat__index=0).order_by("number")
        for game, word, clue in guesses.values_list("seat__game", "word", "clue"):
            boards[game].append({"word": word, "clue": show(Move(word, clue))})
        return boards


def table_of(members: Sequence[Member], viewer: Member, series: Series, day: date) -> Table:
    that_day = Attempt.at(series, day)
    member_for = {
        m.player_id: m for m in members if day >= m.joined_at.date() - SHOWN_BEFORE_JOINING
    }
    attempts = with_results().filter(that_day, player__in=member_for).order_by("game__ended_at")
    rows = list(attempts.values_list("player", "game", "score"))
    places = places_by_score([score for _, _, score in rows])
    results = [
        Result(member_for[player], game, score, place)
        for (player, game, score), place in zip(rows, places, strict=True)
    ]
    own = Attempt.objects.filter(that_day, player=viewer.player_id, game__ended_at__isnull=False)
    return Table(series, day, sorted(results, key=lambda result: result.place), own.exists())


def places_in_clubs(player_id: int | None, game: Game) -> list[ClubPlace]:
    """In those of the game's language. Empty for an attempt that did not count."""
    theirs = Member.objects.active().filter(player__in=[player_id]).values("group")
    clubs = list(Club.objects.filter(pk__in=theirs, language=game.language).order_by("name", "pk"))
    own = with_results().filter(game=game).first() if clubs else None
    if own is None:
        return []
    rivals = with_results().filter(
        challenge=own.challenge_id,
        player__memberships__group__in=clubs,
        player__memberships__state=Member.State.ACTIVE,
    )
    scores = defaultdict(list)
    for club_id, score in rivals.values_list("player__memberships__group", "score"):
        scores[club_id].append(score)
    return [
        {
            "code": club.code,
            "name": club.name,
            "place": places_by_score([own.score, *scores[club.pk]])[0],
            "players": len(scores[club.pk]),
        }
        for club in clubs
    ]


def describe(room: Room, **kwargs: Any) -> dict[str, Any]:
    if room.game.mode != Mode.DAILY or room.duel.ending is None:
        return {}
    return {"clubs": places_in_clubs(room.seats[0].player_id, room.game)}
