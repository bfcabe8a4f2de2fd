from daily.models import Challenge
from solver.lexicon import current_lexicon
from solver.word_sets import CLASSIC

# Too rare ever to be a daily's word.
MISSES = [word for word in current_lexicon(CLASSIC).words if word.startswith("ab")]
MISSES = [word for word in MISSES if word not in current_lexicon(CLASSIC).everyday]


def begin(player, **request):
    response = player.post("/api/daily", request)
    assert response.status_code in {200, 201}, response.content
    return response.json()


def win(player, view=None, misses=0):
    view = view or begin(player)
    for word in MISSES[:misses]:
        player.guess(view["code"], word)
    return player.guess(
        view["code"], Challenge.objects.get(attempt__game__code=view["code"]).word_to_find
    )


def win_in(language, player, **request):
    return win(player, begin(player, language=language, **request))


def choose_language(player, language):
    assert player.submit("/words", {"language": language}).status_code == 302


def lose(player, view=None):
    code = (view or begin(player))["code"]
    for number, word in enumerate(MISSES, start=1):
        if (view := player.do(code, "guess", word=word, number=number))["result"]:
            return view
    raise AssertionError("The computer never won")


def standing(player):
    """(streak, the days of each badge, karma)"""
    me = player.me()
    return me["streak"], [badge["days"] for badge in me["badges"]], me["karma"]
