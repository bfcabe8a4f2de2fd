"""Every list in the admin, a row of each, and the other kinds of page that it has.

All are opened. Most differ only in their words, so one is audited only if its markup is new.
"""

from tests.support.browser.duels import member
from tests.support.players import Match

# Each kind of element, without the classes that only name a model or a field.
KINDS = """elements => elements.map(one => {
    const styles = [...one.classList].filter(name => !/^(app|model|field|column)-/.test(name));
    return [one.tagName, one.getAttribute("type"), ...styles].join(" ");
})"""


class Admin:
    def __init__(self, visit, server):
        self.person, self.seen = visit(), set()
        self.person.page.goto("/accounts/signup/")
        staff = f"User.objects.filter(username='{self.person.sign_up()}')"
        server.shell(f"{staff}.update(is_staff=True, is_superuser=True)")

    def addresses(self, selector):
        return self.person(selector).evaluate_all("links => links.map(link => link.pathname)")

    def opens(self, path):
        assert self.person.page.goto(path).ok
        kinds = set(self.person("#content *").evaluate_all(KINDS))
        has_its_own_template = self.person(".lookup").count()
        if has_its_own_template or kinds - self.seen:
            yield path.strip("/").replace("/", "-"), self.person
        self.seen |= kinds


def admin_lists(visit, server):
    match = Match(member(server), member(server), rated=True)
    for player in (match.first, match.second):
        player.guess(match.code, "crane")
    match.finish()
    match.second.guess(match.code, "moist")
    admin = Admin(visit, server)
    yield from admin.opens("/admin/")
    for listing in admin.addresses("#content th a"):
        yield from admin.opens(listing)
        for row in admin.addresses("#result_list tbody th a")[:1]:
            yield from admin.opens(row)


def admin_forms(visit, server):
    member(server)
    admin = Admin(visit, server)
    admin.person.page.goto("/admin/")
    forms = admin.addresses("#content .addlink")
    admin.person.page.goto("/admin/accounts/user/?is_staff__exact=0")
    user = admin.addresses("#result_list tbody th a")[0].removesuffix("change/")
    others = [f"{user}{page}/" for page in ("history", "password", "delete")]
    for path in [*forms, *others, "/admin/chat/", f"{user}reset-link/"]:
        yield from admin.opens(path)
    admin.person.click("Make a link")
    admin.person.sees("Give them this link")
    yield "admin-reset-link-made", admin.person


TOURS = [admin_lists, admin_forms]
