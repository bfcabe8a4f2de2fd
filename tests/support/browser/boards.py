"""Boards set up through the API, which is quicker than typing every guess."""

from tests.support.players import RemotePlayer

# None is an everyday word, so none can be a secret that the site has dealt.
RARE_WORDS = """
    aalii abaca abaft kudzu xylyl zayin qophs fyrds crwth glebe phpht oxlip
""".split()

WHOLE_ROWS = """selector => {
    const frame = document.getElementById("history").getBoundingClientRect();
    return [...document.querySelectorAll(selector)].filter(row => {
        const { top, bottom, left, height } = row.getBoundingClientRect();
        const onTop = row.contains(document.elementFromPoint(left + 4, top + height / 2));
        return onTop && top >= frame.top - 0.5 && bottom <= frame.bottom + 0.5;
    }).length;
}"""


def whole_rows(person, selector="#my-guesses li"):
    """How many of these rows can be seen from top to bottom, with nothing over them."""
    person.settles()
    return person.page.evaluate(WHOLE_ROWS, selector)


def open_as(person, player, code, screen="play"):
    """Opens a game in the browser, as the player who has been playing it through the API."""
    session = {"name": "sessionid", "value": player.client.cookies["sessionid"], "url": person.url}
    person.context.add_cookies([session])
    person.page.goto(f"/g/{code}")
    person.is_on(screen)
    return person


def open_practice(person, words=(), **options):
    """A computer or solo game, after `words` have been guessed."""
    player = RemotePlayer(person.url)
    view = player.create(**options)
    if view["status"] == "choosing":
        player.lock(view["code"], "xylyl")
    for word in words:
        if player.guess(view["code"], word)["result"]:  # The computer got there first.
            return open_practice(person, words, **options)
    open_as(person, player, view["code"])
    return player
