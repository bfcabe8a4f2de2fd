"""What a line costs, and following a chat by its cursor."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from chat.models import Message
from games.commands.registry import dispatch
from games.models import Game
from games.room.access import Caller
from tests.support.accounts import sign_in, sign_up
from tests.support.players import LocalPlayer

pytestmark = pytest.mark.django_db(transaction=True)


def follow(player, code, since=""):
    return player.get(f"/api/games/{code}/messages?since={since}").json()


def texts(chat):
    return [line["text"] for line in chat["messages"]]


def test_a_line_takes_four_queries_however_long_the_chat(match):
    game = Game.objects.get()
    Message.objects.bulk_create(Message(game=game, seat=1, text="😀" * 500) for _ in range(100))
    caller = Caller(game.code, game.mode, game.seats.get(index=0).player_id, "127.0.0.1", 0)
    with CaptureQueriesContext(connection) as queries:
        dispatch(caller, "chat", b'{"text": "hi", "key": "k"}')

    made = [query for query in queries if query["sql"].split()[0] not in {"BEGIN", "COMMIT"}]
    lock = 1 if connection.features.has_select_for_update else 0
    assert len(made) == 4 + lock


def test_a_cursor_brings_only_new_lines_and_no_cursor_the_whole(match, ada, ben):
    ada.do(match.code, "chat", text="one", key="hers")
    first = follow(ada, match.code)
    ben.do(match.code, "chat", text="two", key="his")
    second = follow(ada, match.code, first["cursor"])
    assert (texts(first), "since" in first) == (["one"], False)
    assert (texts(second), second["since"]) == (["two"], first["cursor"])
    assert [chat["messages"][0].get("key") for chat in (first, second)] == ["hers", None]
    assert texts(follow(ada, match.code, second["cursor"])) == []

    whole = ada.get(f"/api/games/{match.code}/messages").json()
    assert " ".join(whole) == "messages off muted blocked opponent_off sanctions as_of"
    assert [" ".join(line) for line in whole["messages"]] == ["id name mine text hidden"] * 2


def test_a_cursor_that_is_not_this_chats_brings_the_whole(match, ada):
    ada.say(match.code, "one")
    for since in ("x", "0.", "-1.0", "%00", "7.0", f"0.{10**17}", f"0.{10**40}"):
        chat = follow(ada, match.code, since)
        assert (texts(chat), "since" in chat) == (["one"], False)


@pytest.mark.parametrize("defence", ["mute", "block"])
def test_a_defence_brings_the_whole_and_the_opponent_cannot_tell(match, ada, ben, defence):
    ben.say(match.code, "noise")
    hers, his = (follow(player, match.code)["cursor"] for player in (ada, ben))
    ada.do(match.code, defence)
    quiet = follow(ada, match.code, hers)
    assert (texts(quiet), "since" in quiet) == ([], False)
    assert follow(ben, match.code)["cursor"] == his
    ben.say(match.code, "more")
    assert texts(follow(ada, match.code, quiet["cursor"])) == []
    ada.do(match.code, defence, on=False)
    assert texts(follow(ada, match.code, quiet["cursor"])) == ["noise", "more"]


def test_signing_in_to_an_account_with_chat_off_empties_the_open_chat(match, ada, ben):
    sign_up(account := LocalPlayer(), "Ada")
    account.submit("/profile/chat", {"chat": "off"})
    ben.say(match.code, "hello")
    before = follow(ada, match.code)["cursor"]
    sign_in(ada, "Ada")
    after = follow(ada, match.code, before)
    assert (after["off"], texts(after), "since" in after) == (True, [], False)
