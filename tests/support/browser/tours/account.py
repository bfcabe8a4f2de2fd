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
        "own-profile": "/profile",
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


TOURS = [account]
