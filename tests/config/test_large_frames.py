"""The cap on a client's frames does not apply to the server's own."""

from tests.support.groups import Race
from tests.support.players import RemotePlayer

WORDS = [f"{a}{b}ing" for a in "abcdef" for b in "uvwxyz"]
RACERS = """
race = Race.objects.get(code="{code}")
for n, player in enumerate(Player.objects.bulk_create(Player() for _ in range(60))):
    race.members.create(player=player, nickname=f"Racer {{n}}", key=f"racer {{n}}")
"""
GUESSES = """
from django.utils import timezone
Guess.objects.bulk_create(
    Guess(seat=seat, number=number, word=word, clue=0, made_at=timezone.now())
    for seat in Seat.objects.filter(game__race_code="{code}", index=0)
    for number, word in enumerate({words}, 1)
)
"""
COPIES = """
from copy import copy
from games.codes import new_code
def copied(row, **fields):
    row = copy(row)
    vars(row).update(id=None, **fields)
    return row
game = Game.objects.get(code="{code}")
games = Game.objects.bulk_create(copied(game, code=new_code()) for _ in range(499))
Seat.objects.bulk_create(copied(seat, game_id=one.pk) for seat in game.seats.all() for one in games)
"""


def test_the_end_of_a_full_round_arrives(server, settings):
    host = RemotePlayer(server.url)
    race = Race(host, word="clerk")
    server.shell(RACERS.format(code=race.code))
    race.do(host, "start")
    server.shell(GUESSES.format(code=race.code, words=WORDS))
    with host.listen(f"/ws/races/{race.code}") as screen:
        race.do(host, "end")
        while (seen := screen.until("race")["race"])["status"] != "finished":
            pass
    assert [len(row["board"]) for row in seen["standings"]] == [36] * 60
    assert len(screen.heard[-1]) > settings.MAX_BODY_BYTES


def test_a_full_inbox_arrives(server, settings):
    ada = RemotePlayer(server.url)
    server.shell(COPIES.format(code=ada.create(days=3)["code"]))
    with ada.listen("/ws/inbox?html") as socket:
        assert len(socket.until("inbox")["games"]) == 500
    assert len(socket.heard[-1]) > settings.MAX_BODY_BYTES
