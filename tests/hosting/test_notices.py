import pytest
from django.contrib import admin
from django.contrib.admin.models import LogEntry

from config.server import BRINGS_A_LIST
from hosting.models import Notice
from hosting.notices import as_html
from tests.support.moderators import moderator  # noqa: F401
from tests.support.notices import add_page


@pytest.mark.parametrize(
    "typed", ["house-rules", "/house-rules/", " House rules ", "https://a.test/house-rules"]
)
def test_an_address_is_read_as_people_type_it(admin_client, typed):
    add_page(admin_client, typed)
    assert Notice.objects.get().address == "/house-rules"
    assert LogEntry.objects.get().is_addition()


def test_a_page_opens_with_or_without_its_slash_and_is_listed(admin_client, ada):
    add_page(admin_client, "/house-rules")
    add_page(admin_client, "/о-нас/правила", "Правила")
    for path in ("/house-rules", "/house-rules/", "/House-Rules.", "/о-нас/правила"):
        page = ada.get(path)
        assert (page.status_code, "<p>Be kind.</p>" in page.text) == (200, True)
    assert '<a href="/house-rules">House rules' in ada.get("/about").text
    assert ada.submit("/house-rules", {}).status_code == 404


@pytest.mark.parametrize(
    ("address", "error"),
    [
        ("/credits/", "The game itself uses /credits."),
        ("/daily/rules", "The game itself uses /daily/rules."),
        ("/admin", "The game itself uses /admin."),
        ("/api/terms", "The game itself uses /api/terms."),
        ("/terms/", "Your page “House rules” is already at /terms."),
        ("/", "Use letters, digits and hyphens"),
        ("/a?b=c", "Use letters, digits and hyphens"),
        ("/a%00b", "Use letters, digits and hyphens"),
        ("a" * 100, "at most 100 characters"),  # Its slash makes one too many.
    ],
)
def test_an_address_that_cannot_work_is_refused_and_the_text_kept(admin_client, address, error):
    add_page(admin_client, "/terms")
    form = add_page(admin_client, address, text="An hour of typing").text
    assert error in form
    assert "An hour of typing" in form
    assert Notice.objects.count() == 1


def test_a_page_can_be_edited_where_it_is(admin_client, ada):
    add_page(admin_client, "/terms")
    change = f"/admin/hosting/notice/{Notice.objects.get().pk}/change/"
    assert 'href="/terms" class="viewsitelink"' in admin_client.get(change).text
    admin_client.post(change, {"address": "/terms", "title": "Terms", "text": "Be fair."})
    assert "Be fair." in ada.get("/terms").text
    assert BRINGS_A_LIST.match(f"POST {change} HTTP/1.1".encode())  # Terms can be long.


@pytest.mark.parametrize("path", ["/about", "/privacy"])
def test_a_page_at_about_or_privacy_adds_to_the_games_own(admin_client, ada, path):
    add_page(admin_client, f"{path}/", "At our school", "Ask Ms Byron.")
    page = ada.get(path).text
    assert "<h2>At our school</h2>" in page
    assert "<p>Ask Ms Byron.</p>" in page
    assert "Good to know" in page or "Who sees it" in page
    assert "At our school</a>" not in ada.get("/about").text


def test_plain_text_is_set_out():
    text = "# Rules\r\nOne\r\ntwo\r\n\r\n\r\n- See https://a.test/x.\r\n* Ask b@a.test\r\n\r\n#1 -5"
    assert as_html(text).splitlines() == [
        "<h2>Rules</h2>",
        "<p>One<br>two</p>",
        '<ul><li>See <a href="https://a.test/x">https://a.test/x</a>.</li>'
        '<li>Ask <a href="mailto:b@a.test">b@a.test</a></li></ul>',
        "<p>#1 -5</p>",
    ]


def test_html_stays_text(admin_client, ada):
    add_page(admin_client, "/terms", "<u>T</u>", '# <u>\n- <u>\n<u>x</u> https://a.test/"><u>')
    for path in ("/terms", "/about", "/accounts/signup/"):
        page = ada.get(path).text
        assert "&lt;u&gt;" in page
        assert "<u>" not in page


def test_sign_up_links_to_privacy_and_to_any_terms(admin_client, ada):
    add_page(admin_client, "/lunch", "Lunch")
    form = ada.get("/accounts/signup/").text.partition("</form>")[0]
    assert 'href="/privacy"' in form
    assert "also read" not in form
    add_page(admin_client, "/terms-of-use", "Terms of use")
    assert '<a href="/terms-of-use">Terms of use</a>' in ada.get("/accounts/signup/").text


def test_a_wrong_address_costs_one_query_at_most(ada, django_assert_num_queries):
    with django_assert_num_queries(1):
        assert ada.get("/nowhere/").status_code == 404
    with django_assert_num_queries(0):
        assert ada.get("/api/nowhere").json()["error"]["code"] == "not_found"
        assert ada.get("/index.php").status_code == 404


def test_no_admin_has_the_stock_view_on_site():
    """Its route is removed, so the button would lead nowhere."""
    linked = [one for one in admin.site._registry.values() if one.view_on_site is True]
    assert [one for one in linked if hasattr(one.model, "get_absolute_url")] == []


def test_a_moderator_cannot_write_one(moderator):  # noqa: F811
    assert add_page(moderator.client, "/terms").status_code == 403
