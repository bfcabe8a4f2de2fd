"""Every list in the admin, a row of each, and the other kinds of page that it has."""

from tests.support.browser.duels import member
from tests.support.players import Match


def admin(visit, server):
    match = Match(member(server), member(server), rated=True)
    for player in (match.first, match.second):
        player.guess(match.code, "crane")
    match.finish()
    match.second.guess(match.code, "moist")
    person = visit()
    person.page.goto("/accounts/signup/")
    staff = f"User.objects.filter(username='{person.sign_up()}')"
    server.shell(f"{staff}.update(is_staff=True, is_superuser=True)")

    def addresses(selector):
        return person(selector).evaluate_all("links => links.map(link => link.pathname)")

    def open_page(path):
        assert person.page.goto(path).ok
        return path.strip("/").replace("/", "-"), person

    yield open_page("/admin/")
    forms = addresses("#content .addlink")
    for listing in addresses("#content th a"):
        yield open_page(listing)
        for row in addresses("#result_list tbody th a")[:1]:
            yield open_page(row)
    person.page.goto("/admin/accounts/user/?is_staff__exact=0")
    user = addresses("#result_list tbody th a")[0].removesuffix("change/")
    others = [f"{user}{page}/" for page in ("history", "password", "delete")]
    for path in [*forms, *others, "/admin/chat/", f"{user}reset-link/"]:
        yield open_page(path)
    person.click("Make a link")
    person.sees("Give them this link")
    yield "admin-reset-link-made", person


TOURS = [admin]
