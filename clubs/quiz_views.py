"""The pages on which quizzes are set, followed and listed. A board is the ordinary game page."""

from contextlib import suppress

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.debug import sensitive_post_parameters

from accounts.players import find_player
from clubs import actions, inbox, quiz_overview, quizzes, results
from clubs.membership import club_nickname, usual_nickname
from clubs.models import Club, Member, Quiz
from clubs.views import link_to, members_page
from games.commands.registry import read_form
from games.offer import is_offered, require_offered
from games.refusals import Refusal
from games.web.forms import Context, form_page
from games.web.languages import checked_word_set, language_for, usual_word_set
from games.web.responses import route
from lists import saved
from lists.models import WordList
from lists.words import Word

# On the page of a quiz of one word. The rest are a link away.
BOARDS_SHOWN = 12
QUIZZES_A_PAGE = 40


@sensitive_post_parameters()
@ensure_csrf_cookie
@route("GET", "POST")
def new_quiz(request: HttpRequest) -> HttpResponse:
    """One word that is typed here, or the words of a saved list."""
    club_code, list_code = request.GET.get("club") or None, request.GET.get("list")
    club = actions.admit(request, Club, club_code)[0] if club_code else None
    word_list = saved.find(request, list_code) if list_code else None
    if word_list:
        require_offered(word_list.language)
    form = _first_choices(request, club, word_list) | request.POST.dict()
    listed = word_list.entries if word_list else []
    first_words = [one.word for one in listed[: quizzes.MOST_WORDS]]
    picked = set(request.POST.getlist("pick") if request.method == "POST" else first_words)

    def submit() -> HttpResponse:
        if word_list:
            words = _pick(listed, picked)
        else:
            language = checked_word_set(form["language"]).language
            words = [quizzes.read_one_word(form["word"], form["hint"], language)]
        given = [{"word": one.written, "hint": one.hint} for one in words]
        wanted = read_form(form | {"words": given, "club": club_code}, actions.NewQuiz)
        return redirect(actions.found_quiz(request, wanted).group)

    def context() -> Context:
        most = quizzes.MOST_WORDS
        return {
            "club": club,
            "list": word_list,
            "typed": form,
            "chosen": {name: form[name] for name in ("rules", "days", "language")},
            "words": listed,
            "picked": picked,
            "most": most,
            "runs": [(at + 1, min(at + most, len(listed))) for at in range(0, len(listed), most)],
        }

    return form_page(request, "quiz/new.html", context, submit)


def _first_choices(request: HttpRequest, club: Club | None, word_list: WordList | None) -> Context:
    player = find_player(request)
    choices = {
        "word": "",
        "hint": "",
        "title": word_list.title if word_list else "",
        "nickname": usual_nickname(player, club.pk if club else None),
        "rules": "counts",
        "days": str(actions.USUAL_DAYS),
        "language": club.language if club else "",
    }
    if club and (last := Quiz.objects.filter(for_club=club).order_by("pk").last()):
        choices["rules"] = last.rules
    if code := request.GET.get("back"):
        with suppress(Refusal):  # That quiz may have gone, which is no reason not to set one.
            quiz, member = actions.admit(request, Quiz, code)
            choices |= {"nickname": member.nickname, "rules": quiz.rules, "language": quiz.language}
    if not is_offered(choices["language"]):
        # A posted form names its own, and is shown again if that is refused.
        is_posted = request.method == "POST"
        usual = usual_word_set(player).language if is_posted else language_for(request, player)
        choices["language"] = usual.code
    return choices | ({"language": word_list.language} if word_list else {})


def _pick(listed: list[Word], picked: set[str]) -> list[Word]:
    words, most = [one for one in listed if one.word in picked], quizzes.MOST_WORDS
    if len(words) < len(picked):
        raise Refusal("bad_request", _("The list has just been changed. Check its words again."))
    if not words:
        raise Refusal("bad_request", _("Tick at least one word."))
    if len(words) > most:
        message = ngettext(
            "You have ticked %(count)s word, and a quiz has room for %(most)s.",
            "You have ticked %(count)s words, and a quiz has room for %(most)s.",
            len(words),
        )
        raise Refusal("bad_request", message % {"count": len(words), "most": most})
    return words


@members_page("quiz/page.html")
def quiz_page(request: HttpRequest, quiz: Quiz, member: Member) -> Context:
    if member.leads:
        quizzes.mark_seen(quiz)
    overview = quiz_overview.overview_of(quiz, member)
    words = overview["words"]
    is_single = len(words) == 1
    played = _played_boards(quiz) if is_single and words[0]["word"] else []
    return link_to(request, quiz) | {
        "quiz": overview,
        "now": timezone.now(),
        "is_single": is_single,
        "club": quiz.for_club if club_nickname(quiz, member.player) else None,
        "played": [word for word in words if word["outcome"]],
        "finished": sum(bool(word["word"]) for word in words),
        "found": sum(word["outcome"] == "solved" for word in words),
        "up_next": next((word for word in words if not word["outcome"]), None),
        "unknown": quizzes.unknown_words(quiz) if member.leads else None,
        "boards": results.with_guesses(quiz, played[:BOARDS_SHOWN]) if played else [],
        "has_more_boards": len(played) > BOARDS_SHOWN,
    }


def _played_boards(quiz: Quiz) -> list[results.Played]:
    """Of a quiz of one word."""
    rounds = list(quiz.rounds.all())
    return results.best_first(rounds[0], results.rows_of(quiz, rounds)) if rounds else []


@route("GET")
def quizzes_page(request: HttpRequest) -> HttpResponse:
    player = find_player(request)
    theirs = inbox.quizzes_of(player.pk) if player else Quiz.objects.none()
    page = Paginator(theirs, QUIZZES_A_PAGE).get_page(request.GET.get("page"))
    quizzes = inbox.describe(page, player.pk) if player else []
    return render(request, "home/all_quizzes.html", {"page": page, "quizzes": quizzes})
