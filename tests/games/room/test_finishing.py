from accounts.models import KarmaEntry
from games import rules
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


def test_a_program_that_saves_a_room_itself_still_finishes_the_game(match):
    room = Room.load(match.code, lock=True)
    room.duel = rules.leave(room.duel, 0, room.now)
    room.save()
    assert (match.host.me()["karma"], match.friend.me()["karma"]) == (0, 1)
