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


def confirm_password(player, password=PASSWORD, **fields):
    return player.submit("/accounts/reauthenticate/", {"password": password, **fields})


def delete_profile(player):
    me = player.me()
    if not me["guest"]:
        confirm_password(player)
    return player.submit("/profile/delete", {"name": me["name"]})
