from accounts.models import KarmaEntry
from games.models import Game
from games.room.state import Room
from games.signals import game_ended


def test_the_apps_above_hear_once_and_last(match, listen):
    heard = []

    def note(sender, room, **kwargs):
        heard.append((sender, Game.objects.get().status, KarmaEntry.objects.count()))

    listen(game_ended, note)
    match.finish()
    match.first.do(match.code, "kudos")
    assert heard == [(Room, "finished", 2)]
