import re
from datetime import timedelta
from html import unescape

import pytest

from chat.models import Report
from tests.support.pages import text_of
from tests.support.players import LocalPlayer, Match

QUEUE = "/admin/chat/report/"


@pytest.fixture
def reports(clock, moderator):
    """Oldest first. The middle two were made in the same instant."""
    for reason, minutes in (("rude a", 1), ("spam b", 1), ("rude c", 0), ("rude d", 1)):
        clock.jump(minutes=minutes)
        reporter = LocalPlayer()
        reporter.do(Match(reporter, LocalPlayer()).code, "report", reason=reason)
    return list(Report.objects.order_by("pk"))


def dismiss(moderator, page):
    return moderator.submit(page, {"action": "dismiss", "why": "Fine.", "hours": 24, "seen": 0}).url


def skip(moderator, page):
    return unescape(re.search(r'href="([^"]+)" rel="next"', moderator.get(page).text)[1])


def test_a_decision_leads_to_the_next_report_and_a_skipped_one_comes_round_again(
    moderator, reports
):
    a, b, c, d = map(moderator.page, reports)
    assert "3 other reports are open" in text_of(moderator.get(a))
    assert skip(moderator, a) == b
    assert [dismiss(moderator, page) for page in (b, c, d)] == [c, d, a]
    page = moderator.get(a)
    assert f'<a href="{d}">the report about {reports[3].reported_name}</a>' in page.text
    assert "No other report is open" in text_of(page)
    assert dismiss(moderator, a) == QUEUE
    assert "No more are open" in text_of(moderator.get(QUEUE))


def test_the_lists_search_holds_from_one_report_to_the_next(moderator, reports):
    a, _, c, d = (f"{moderator.page(one)}?_changelist_filters=q%3Drude" for one in reports)
    assert dismiss(moderator, f"{a}%26p%3D9") == c
    assert [dismiss(moderator, page) for page in (c, d)] == [d, f"{QUEUE}?q=rude"]


@pytest.mark.parametrize("label", ["A name", "Today"])
def test_the_lists_own_links_carry_its_filters(clock, moderator, reports, label):
    a, b, c, d = reports
    Report.objects.filter(pk__in=[a.pk, c.pk]).update(kind=Report.Kind.NAME)
    Report.objects.filter(pk__in=[b.pk, d.pk]).update(created_at=a.created_at - timedelta(days=2))

    def link(page, pattern):
        return unescape(re.search(pattern, moderator.get(page).text)[1])

    listed = QUEUE + link(QUEUE, f'href="([^"]+)">{label}<')
    following = dismiss(moderator, link(listed, f'href="({moderator.page(a)}[^"]+)"'))
    assert following.startswith(moderator.page(c))
    assert dismiss(moderator, following) == listed


def test_an_address_that_names_no_report(moderator):
    for name in ("1", "x", 10**30):
        assert moderator.submit(f"{QUEUE}{name}/change/", {}).status_code == 404
        assert moderator.get(f"{QUEUE}{name}/change/").status_code == 404


@pytest.mark.parametrize("filters", ["nonsense%3D1", "reporter__user__email%3Da", "reason%3D%2500"])
def test_filters_that_the_list_would_refuse_are_dropped(moderator, reports, filters):
    page = f"{moderator.page(reports[0])}?_changelist_filters={filters}"
    assert dismiss(moderator, page) == moderator.page(reports[1])


def test_the_next_report_is_never_the_moderators_own_case(ada, moderator, reports):
    ada.do(Match(ada, moderator).code, "report", reason="Unkind")
    assert skip(moderator, moderator.page(reports[3])) == moderator.page(reports[0])
