from games.stats import export


def secrets_in_the_download(player):
    games = player.get("/profile/export").json()["games"]
    return [[seat["secret"] for seat in game["seats"]] for game in games]


def test_it_holds_the_secrets_that_the_view_would_show(match, monkeypatch):
    monkeypatch.setattr(export, "EXPORTED_AT_ONCE", 2)
    ada = match.host
    shared = [ada.create("local")["code"] for _ in range(3)]
    for code in shared:
        ada.lock(code, "apple")
    ada.do(shared[1], "cancel")
    ada.lock(shared[2], "heart")
    ada.do(shared[2], "leave")
    assert ada.view(shared[1])["you"]["secret"] == "apple"
    expected = [["plumb", None], [None, None], ["apple", None], ["apple", "heart"]]
    assert secrets_in_the_download(ada) == expected
