"""Reading a list through the API, and the largest requests that bring one."""

import json
from itertools import product

import pytest

from accounts.models import Player
from clubs import quizzes
from lists.pasted import LONGEST_TEXT, MOST_WORDS
from lists.words import LONGEST_HINT
from tests.support.players import RemotePlayer, error_of

READ = "/api/lists/read"
# Nothing takes more bytes than an emoji does, once it is escaped.
HINT = "🐱" * LONGEST_HINT
WORDS = ["лимон" + "".join(end) for end in product("вгдзклм", repeat=3)][:MOST_WORDS]
LARGEST = "\r\n".join(f"{n}. {word} - {HINT}" for n, word in enumerate(WORDS, start=1))


def test_a_list_is_read_and_nothing_is_stored(ada, django_assert_num_queries):
    with django_assert_num_queries(0):
        reply = ada.post(READ, {"text": "Word\tHint\nGröße\tsize\nHund", "language": "de"})
    assert reply.json() == {
        "words": [{"word": "grösse", "hint": "size"}, {"word": "hund", "hint": ""}],
        "skipped": [{"text": "Word Hint", "why": "It looks like a heading."}],
    }
    assert not Player.objects.exists()


def test_a_list_is_in_english_unless_it_says_otherwise(ada):
    assert ada.post(READ, {"text": "Käse"}).json()["words"] == [{"word": "kase", "hint": ""}]
    assert ada.post(READ, {"text": " "}).json() == {"words": [], "skipped": []}


@pytest.mark.parametrize(
    ("body", "status", "named"),
    [
        ({}, 400, "text"),
        ({"text": ["cat"]}, 400, "text"),
        ({"text": "cat", "language": "xx"}, 400, "language"),
        ({"text": "a" * (LONGEST_TEXT + 1)}, 413, "200 words"),
    ],
)
def test_a_bad_request_is_told_why(ada, body, status, named):
    reply = ada.post(READ, body)
    assert reply.status_code == status
    assert named in reply.json()["error"]["message"]


def test_only_a_request_that_brings_a_list_may_be_so_large(server, settings):
    player = RemotePlayer(server.url)

    def post(path, **body):
        headers = {"X-CSRFToken": player.client.cookies["csrftoken"]}
        return player.client.post(path, content=json.dumps(body), headers=headers)

    assert len(post(READ, text=LARGEST, language="ru").json()["words"]) == MOST_WORDS
    words = [{"word": word, "hint": HINT} for word in WORDS[: quizzes.MOST_WORDS]]
    assert post("/api/quizzes", nickname="Ms Li", words=words, language="ru").status_code == 201
    form = {"title": "Lemons", "text": LARGEST, "language": "ru"}
    for page in ("/list/preview", "/list/new"):
        assert WORDS[-1] in player.submit(page, form | {"preview": ""}).text
    assert player.submit("/quiz/new", form).status_code != 413
    for refused in (
        post(READ, text="x" * settings.MAX_LIST_BYTES),
        post("/api/clubs", nickname="x" * settings.MAX_MESSAGE_BYTES),
        player.submit("/words", form),
    ):
        assert error_of(refused) == "too_large"
