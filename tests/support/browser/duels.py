"""Duels with options, set up through the API."""

from tests.support.accounts import sign_up, unused_name
from tests.support.players import Match, RemotePlayer


def member(server, name="ada"):
    player = RemotePlayer(server.url)
    sign_up(player, unused_name(name))
    return player


def quick_matches(server, first, second, count=1, rated=False):
    """The codes of new quick matches, made without the pool, which other tests share."""
    theirs = [player.create()["code"] for player in (first, second)]
    return server.shell(
        "from games.room.creation import create_quick_match as create\n"
        f"pair = [Seat.objects.get(game__code=code, index=0).player for code in {theirs}]\n"
        f"for _ in range({count}): print(create('counts', *pair, rated={rated}).code)"
    ).split()


def set_deadline(server, code, seconds):
    """Leaves this long on the running clock, or to begin. No page is told."""
    server.shell(
        "from datetime import timedelta; from django.utils.timezone import now;"
        f"Game.objects.filter(code='{code}').update(deadline_at=now() + timedelta(0, {seconds}))"
    )


def slow_game(player, friend, *, turn, days=3):
    """The code of a slow game in which `turn` is to move. The friend's word is CLERK."""
    match = Match(player, friend, days=days)
    if match.first is not turn:
        match.first.guess(match.code, "abbey")
    return match.code
