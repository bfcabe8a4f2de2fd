from tests.support.accounts import sign_up, unused_name
from tests.support.browser.drawn import open_drawn
from tests.support.players import MISSES, Match, RemotePlayer

SIGNED_OUT = [
    *("login", "inactive", "confirm-email", "3rdparty/login/cancelled", "3rdparty/login/error"),
    *(f"password/reset{step}" for step in ("", "/done", "/key/1-old", "/key/done")),
    "signup",
]
PROVIDER = {"name": "Ωμέγα"}
OF_A_PROVIDER = {"provider": PROVIDER, "account": {"get_provider": PROVIDER}}


def account(visit, server):
    person = visit()
    for template in ("account/password_set", "socialaccount/login", "socialaccount/signup"):
        open_drawn(person, server, f"{template}.html", **OF_A_PROVIDER)
        yield template.replace("/", "-"), person
    person.page.goto("/profile")
    yield "profile", person
    for path in SIGNED_OUT:
        person.page.goto(f"/accounts/{path}/")
        yield path.replace("/", "-"), person
    person.fill_in("Sign up", username="a b", email="ada@example.com", password1="password")
    yield "signup-errors", person
    username = person.sign_up()
    friend = RemotePlayer(server.url)
    for misses in (3, 5):
        person.duel_with(friend, "clerk").play(*MISSES[:misses])
        person.guess("clerk")
        friend.do(person.code, "kudos")
    person.sees("gave you kudos")
    yield "kudos", person
    paths = {
        "public-profile": f"/u/{username}",
        "ledger": "/profile/karma",
        "delete": "/profile/delete",
        "email": "/accounts/email/",
        "username": "/profile/username",
        "confirm": "/accounts/reauthenticate/",
        "confirm-with-no-password": "/accounts/reauthenticate/provider/",
        "change-password": "/accounts/password/change/",
        "connections": "/accounts/3rdparty/",
        "old-link": "/accounts/confirm-email/old/",
        "sign-out": "/accounts/logout/",
    }
    for name, path in paths.items():
        person.page.goto(path)
        yield name, person


def coaching(visit, server):
    person = visit()
    person.page.goto("/accounts/signup/")
    person.page.goto(f"/u/{person.sign_up()}")
    yield "new-public-profile", person
    person.duel_with(RemotePlayer(server.url), "clerk").play(
        "stare", "banjo", "baker", "jumbo", "vivid"
    )
    person.guess("clerk")
    person.follow("Review")
    person.sees("Turning point")
    for fold in person("main summary").all():
        fold.click()
    yield "turning-points", person
    person.button("Retry from here").last.click()
    person.is_on("play")
    retry = person.code
    server.shell(f"Seat.objects.filter(game__code='{retry}', index=1).update(secret='clerk')")
    person.guess("clerk")
    person.follow("Review")
    person.sees("from your first try")
    yield "retry-review", person
    person.duel_with(person.friend, "clerk").play("crane")
    person.guess("clerk")
    person.page.goto("/profile")
    person.sees("2 games since")
    person.text("More to discover").click()
    person("#challengers").click()
    yield "own-profile", person


def draws(visit, server):
    you, friend = RemotePlayer(server.url), RemotePlayer(server.url)
    for player in (you, friend):
        sign_up(player, unused_name("grace"))

    def duel(last_guess, **options):
        """Returns the game's code, and the player who had the last guess."""
        match = Match(you, friend, ("clerk", "clerk"), equal_turns=True, **options)
        for word in ("stare", "round"):
            for player in (match.first, match.second):
                player.guess(match.code, word)
        match.finish()
        match.second.guess(match.code, last_guess)
        return match.code, match.second

    missed, loser = duel("vivid", secrets="common")
    drawn, _ = duel("clerk", rated=True)
    server.shell(f"Game.objects.filter(code='{drawn}').update(strangers=True)")
    for player in (you, friend):
        player.do(Match(you, friend).code, "leave")
    person = visit()
    person.take_over(loser)
    person.page.goto(f"/g/{missed}/review")
    person.sees("The last guess missed.")
    yield "last-guess-review", person
    person.page.goto(f"/g/{drawn}/review")
    person.sees("A draw in 3 guesses.")
    for fold in person("main summary").all():
        fold.click()
    yield "draw-review", person
    person.page.goto("/profile")
    person.sees("Drew in 3")
    person.sees("2 games since")
    yield "draw-profile", person


TOURS = [account, coaching, draws]
