PASSWORD = "plum tree 42"


def sign_up(player, name, **fields):
    form = {"username": name, "email": f"{name}@example.com", "password1": PASSWORD}
    return player.submit("/accounts/signup/", form | fields)


def sign_in(player, name, password=PASSWORD, **fields):
    return player.submit("/accounts/login/", {"login": name, "password": password, **fields})


def record(player):
    """(wins, losses, played, karma)"""
    me = player.me()
    return me["wins"], me["losses"], me["played"], me["karma"]
