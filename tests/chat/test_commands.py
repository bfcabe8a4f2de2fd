import pytest

from chat.models import Message, Report
from tests.support.accounts import sign_in, sign_up
from tests.support.players import LocalPlayer, Match, error_of


def test_both_read_the_history_during_and_after_the_game_until_expiry(clock, ada, ben):
    match = Match(ada, ben)
    ada.say(match.code, "good luck")
    match.finish()
    assert "chat" in ben.say(match.code, "well played")["can"]
    messages = ada.get(f"/api/games/{match.code}/messages").json()["messages"]
    assert [(m["name"], m["mine"], m["text"]) for m in messages] == [
        (ada.me()["name"], True, "good luck"),
        (ben.me()["name"], False, "well played"),
    ]
    clock.jump(days=1)
    assert ada.refused(match.code, "chat", text="hello?") == "expired"
    assert error_of(ada.get(f"/api/games/{match.code}/messages")) == "expired"


@pytest.mark.parametrize(
    "text",
    [
        "こんにちは مرحبا שלום नमस्ते می\u200cخواهم",
        "👩\u200d👩\u200d👧 🏴\U000e0067\U000e0062\U000e007f ❤\ufe0f",
        "<script>alert(1)</script> https://a.example/?b=1&c='; DROP TABLE--",
        "is it CLERK or plumb?",
        "😀" * 500,
    ],
)
def test_lines_arrive_intact_the_secret_included(match, text):
    match.host.say(match.code, text)
    assert match.friend.hears(match.code) == [text]


def test_control_characters_are_cleaned(match):
    match.host.say(match.code, " one\r\ntwo\x00\x1b\u202e! ")
    assert match.friend.hears(match.code) == ["one two!"]


def test_masked_for_both_with_the_original_kept(match):
    match.host.say(match.code, "oh sh1t")
    assert match.host.hears(match.code) == match.friend.hears(match.code) == ["oh ****"]
    assert Message.objects.get().original == "oh sh1t"


def test_a_line_is_masked_by_the_language_of_its_game(ada, ben):
    match = Match(ada, ben, ("plume", "table"), language="fr")
    ada.say(match.code, "en retard, pute, shit")
    assert ben.hears(match.code) == ["en retard, ****, ****"]


@pytest.mark.parametrize(
    ("fields", "code"),
    [
        ({"text": ""}, "empty_text"),
        ({"text": " \n\u200b\u3164\x00"}, "empty_text"),
        ({"text": "x" * 501}, "too_long"),
        ({"text": "\ud800"}, "bad_request"),
        ({"text": 5}, "bad_request"),
        ({"text": "hi", "key": "\x00"}, "bad_request"),
    ],
)
def test_refused_lines(match, fields, code):
    assert match.host.refused(match.code, "chat", **fields) == code
    assert not Message.objects.exists()


def test_five_lines_in_five_seconds_and_a_retry_is_not_one(clock, match):
    for key in "aabcde":
        match.host.do(match.code, "chat", text="hi", key=key)
    assert match.host.refused(match.code, "chat", text="hi") == "rate_limited"
    assert len(match.friend.hears(match.code)) == 5


def test_an_outsider_can_neither_read_nor_write(match, eve):
    waiting = match.host.create()["code"]
    for code, error in ((match.code, "room_full"), (waiting, "not_seated")):
        match.host.say(code, "private")
        assert error_of(eve.get(f"/api/games/{code}/messages")) == error
        assert (
            eve.refused(code, "chat", text="hi") == eve.refused(code, "report", reason="x") == error
        )


def test_solo_games_have_no_chat(ada):
    assert ada.refused(ada.create("computer")["code"], "chat", text="hi") == "not_available"


def test_muting_one_room(match, ada, ben):
    other = Match(ada, ben).code
    ada.do(match.code, "mute")
    for code in (match.code, other):
        ben.say(code, "noise")
    ada.say(match.code, "shh")
    assert (ada.hears(match.code), ada.hears(other)) == (["shh"], ["noise"])
    ada.do(match.code, "mute", on=False)
    assert ada.hears(match.code) == ["noise", "shh"]


def test_chat_stays_off_after_a_rematch_and_a_sign_up(match, ada, ben):
    ada.do(match.code, "chat_off")
    match.finish()
    code = ben.do(match.code, "rematch")["rematch"]["code"]
    sign_up(ada, "Ada")
    ben.say(code, "hello")
    assert ada.hears(code) == []
    assert ada.refused(code, "chat", text="hi") == "chat_off"
    ada.submit("/profile/chat", {"chat": "on"})
    assert ada.hears(code) == ["hello"]


def test_a_blocked_player_cannot_be_heard_join_or_ask_for_a_rematch(match, ada, ben):
    ada.do(match.code, "block")
    ben.say(match.code, "hey")
    assert ada.hears(match.code) == []
    match.finish()
    assert ben.refused(match.code, "rematch") == "blocked"

    # The block follows both into their accounts.
    sign_up(LocalPlayer(), "Ben")
    sign_in(ben, "Ben")
    sign_up(ada, "Ada")
    code = ada.create()["code"]
    assert (ben.get(f"/g/{code}").status_code, ben.refused(code, "lock", word="crane")) == (
        403,
        "blocked",
    )
    blocked = ada.get("/profile").text.split('name="unblock" value="')[1].split('"')[0]
    ada.submit("/profile/chat", {"unblock": blocked})
    ben.lock(code, "crane")


def test_a_blocker_cannot_write_to_the_blocked(match, ada, ben):
    ada.do(match.code, "block")
    assert ada.refused(match.code, "chat", text="last word") == "blocked"
    ada.do(match.code, "block", on=False)
    ada.say(match.code, "sorry")
    assert ben.hears(match.code) == ["sorry"]


def test_blocking_calls_off_a_rematch_already_asked_for(match, ada, ben):
    match.finish()
    code = ben.do(match.code, "rematch")["rematch"]["code"]
    ada.do(match.code, "block")
    assert ben.view(code)["status"] == "cancelled"


def test_a_players_own_lines_are_in_their_download_and_can_be_reported_after_they_go(
    match, ada, ben
):
    ada.say(match.code, "mine")
    ben.say(match.code, "theirs")
    assert [m["original"] for m in ada.get("/profile/export").json()["chat"]["messages"]] == [
        "mine"
    ]
    ada.submit("/profile/delete", {"name": ada.me()["name"]})
    ben.do(match.code, "report", reason="Rude")
    report = Report.objects.get()
    assert (report.reported_name, report.lines.first().text) == ("Former player", "mine")


def test_a_blocked_player_who_joins_as_a_guest_is_unseated_on_signing_in(match, ada, ben, eve):
    sign_up(ben, "Ben")
    ada.do(match.code, "block")
    sneaked = Match(ada, eve)
    sign_in(eve, "Ben")
    assert [ada.view(m.code)["status"] for m in (match, sneaked)] == ["playing", "cancelled"]
