from tests.support.players import MISSES, RemotePlayer


def account(visit, server):
    person = visit()
    for name in ("profile", "accounts/login/", "accounts/password/reset/", "accounts/signup/"):
        person.page.goto(f"/{name}")
        yield name.strip("/").split("/")[-1], person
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
        "change-password": "/accounts/password/change/",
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
    person.sees("carried over")
    yield "retry-review", person
    person.duel_with(person.friend, "clerk").play("crane")
    person.guess("clerk")
    person.page.goto("/profile")
    person.sees("2 games since")
    yield "own-profile", person


TOURS = [account, coaching]
