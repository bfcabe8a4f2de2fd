import re

from playwright.sync_api import expect

from tests.support.browser.person import PASS_AND_PLAY
from tests.support.mail import mail_server
from tests.support.server import Server
from tests.support.services import wait_until


def test_a_guest_signs_up_mid_game_and_later_signs_out(duel):
    person = duel()
    person.play("crane")
    person.sees("Live")
    game_tab, game_url = person.page, person.page.url
    new_sockets = []
    game_tab.on("websocket", lambda socket: new_sockets.append(socket))

    home_tab = person.context.new_page()
    home_tab.goto("/")
    other_tab = person.page = person.context.new_page()
    other_tab.goto(game_url)
    person.follow("Sign in")
    person.follow("Sign up")
    name = person.sign_up()
    expect(other_tab).to_have_url(game_url)
    person.is_told("Your turn")

    person.page = home_tab
    person.set_hidden(False)
    expect(person(".sign-in")).to_have_count(0)
    person.pick(PASS_AND_PLAY)
    person.is_on("choose")

    person.page = game_tab
    person.play("moist")
    assert person.friend.view(person.code)["opponent"]["name"] == name
    assert new_sockets == []

    other_tab.goto("/profile")
    other_tab.get_by_role("button", name="Sign out").click()
    person.sees("You are signed out")
    person.follow("Back to the games")
    person.click("Challenge a Friend")
    person.click("Invite first")
    expect(person("#name")).to_have_attribute("placeholder", re.compile(r"[A-Z]\w+ [A-Z]"))


def test_kudos_arrives_live_and_a_guest_hears_of_accounts_once(duel):
    person = duel()
    person.guess("clerk")
    person.sees("to keep your results")
    person.friend.do(person.code, "kudos")
    person.sees("gave you kudos: +2 karma")
    person.click("Give kudos")
    person.sees("Kudos sent")
    assert person.friend.me()["karma"] == 3
    person.reload("result")
    expect(person("#account-offer")).to_be_hidden()


def test_a_password_reset_through_a_real_mail_server(visit, tmp_path):
    with (
        mail_server() as inbox,
        Server(tmp_path, WORDGAME_SMTP_URL=f"smtp://127.0.0.1:{inbox.port}") as server,
    ):
        owner, forgetful = visit(server.url), visit(server.url)
        owner.page.goto("/accounts/signup/")
        name = owner.sign_up()

        forgetful.page.goto("/accounts/login/")
        forgetful.follow("Forgot your password?")
        forgetful.fill_in("Send the link", email=f"{name}@example.com")
        wait_until(lambda: len(inbox) == 2, "the mail")
        assert inbox[1]["To"] == f"{name}@example.com"
        link = re.search(r"http://\S+", inbox[1].get_content())[0]
        forgetful.page.goto(link)
        forgetful.fill_in("Change password", password1="pear tree 43", password2="pear tree 43")
        forgetful.follow("Your profile")
        forgetful.sees(name)

        owner.page.goto("/profile")
        owner.sees("Playing as a guest")
        owner.page.goto(link)
        owner.sees("That link no longer works")


def test_a_double_click_sends_a_form_once(visit):
    person, posts = visit(), []
    person.page.goto("/")
    person.page.on("request", lambda request: request.method == "POST" and posts.append(request))
    person.button("Challenge a Friend").evaluate(
        "button => { button.click(); setTimeout(() => button.click(), 5); }"
    )
    person.is_on("choose")
    assert len(posts) == 1


def test_the_profile_catches_up_on_skill_and_shows_the_browsers_own_record(duel):
    person = duel()
    person.guess("clerk")
    person.page.route("**/profile/skill", lambda route: route.abort(), times=1)
    person.page.goto("/profile")
    person.sees("Some games could not be added")
    expect(person("#in-browser")).to_be_hidden()

    won = {"K7QM2XWD": {"level": 2, "rules": "counts", "won": True, "score": 9}}
    person.page.evaluate("won => localStorage['wordgame:practice'] = JSON.stringify(won)", won)
    person.page.reload()
    expect(person.page.get_by_role("img", name="the oldest first: 100")).to_be_visible()
    expect(person("#skill-waiting")).to_have_count(0)
    expect(person("[data-practice]:visible")).to_have_text(["Won 1 · lost 0 · best 9"])
