from tests.support.accounts import sign_in, sign_up
from tests.support.players import Match, RemotePlayer

SETTLE = """
from tests.support.ratings import give_rating
Rating.objects.filter(rules="colours").delete()  # An earlier run of this tour left them.
for n, name in enumerate(["{name}", "W" * 20, "quiet_fox", "Marguerite"]):
    user = User.objects.get_or_create(username=name)[0]
    give_rating(Player.objects.get_or_create(user=user)[0], 1640 + 90 * (n - 1), rules="colours")
"""


def ladder(visit, server):
    person = visit()
    person.page.goto("/leaderboard")
    person.sees("First place is up for grabs")
    yield "leaderboard-empty", person

    person.page.goto("/accounts/signup/")
    name = person.sign_up()
    own, friend = RemotePlayer(server.url), RemotePlayer(server.url)
    sign_in(own, name)
    sign_up(friend, f"ben{name}")
    for loser in (friend, own, friend):
        match = Match(own, friend, rated=True)
        for player in (match.first, match.second):
            player.guess(match.code, "banjo")
        loser.do(match.code, "leave")
    server.shell(SETTLE.format(name=name))
    person.page.goto("/leaderboard")
    person.sees("more rated games to settle")
    person.follow("Colours")
    person.sees(f"{name} (you)")
    for fold in person("main summary").all():
        fold.click()
    yield "leaderboard", person

    person.follow("your profile")
    person.click("Opt out")
    person.sees("The leaderboard leaves you out")
    yield "rated-profile", person


TOURS = [ladder]
