"""What must stay in sight on a small screen, however long the words around it are."""

from playwright.sync_api import expect

from tests.support.browser.boards import open_as
from tests.support.browser.duels import member
from tests.support.players import Match

LAST_LETTER_SHOWS = """line => {
    const texts = document.createTreeWalker(line, NodeFilter.SHOW_TEXT), range = new Range();
    range.selectNodeContents(texts.lastChild());
    return range.getBoundingClientRect().right <= line.getBoundingClientRect().right + 0.5;
}"""


def test_the_fullest_result_shows_its_actions_and_who_won(visit, server):
    players = [member(server, "W" * 10) for _ in range(2)]
    match = Match(*players, ("clerk", "clerk"), rated=True)
    match.first.guess(match.code, "clerk")
    match.second.guess(match.code, "abbey")
    match.first.do(match.code, "kudos")
    person = open_as(visit(), match.second, match.code, "result")
    person.sees("gave you kudos")
    for width, height in [(1280, 585), (1024, 600), (667, 375), (360, 640)]:
        person.page.set_viewport_size({"width": width, "height": height})
        for action in ("#rematch", "#kudos", "#review", "#home"):
            expect(person(action)).to_be_in_viewport(ratio=0.95)
        for line in ("#headline", "#their-secret-label"):
            assert person(line).evaluate(LAST_LETTER_SHOWS), (line, width)


def test_a_hard_mode_refusal_does_not_cover_the_clue_that_it_quotes(visit, server):
    person = visit(size=(320, 568))
    person.start_puzzle(server, "clerk", hard=True)
    person.guess("crane")
    person.enter("moist")
    refusal = person("#toast span")
    expect(refusal).to_contain_text("CRANE showed")
    box = refusal.bounding_box()
    assert 0 <= box["y"] <= person.tile(0, 0).bounding_box()["y"] - box["height"]
