"""The pages of saved lists. Each passes `?club=` on, for the quiz or race that comes next."""

from hashlib import sha256

from django.conf import settings
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_post_parameters

from accounts.players import find_player
from chat.reports import THANKS_FOR_REPORT
from games.codes import read_code
from games.offer import require_offered
from games.refusals import Refusal
from games.web.forms import Context, form_page
from games.web.languages import checked_word_set, language_for, named_language, usual_word_set
from games.web.links import shared_origin_of
from games.web.responses import route
from lists import saved
from lists.models import KEPT_FOR, WordList
from lists.pasted import MOST_WORDS, Reading, as_text, read_list
from lists.words import read_title
from solver.word_sets import LENGTHS, languages

LISTS_A_PAGE = 30


@route("GET")
def index(request: HttpRequest) -> HttpResponse:
    theirs = WordList.objects.filter(owner__in=[find_player(request)]).order_by("-saved_at", "-pk")
    shown = Paginator(theirs, LISTS_A_PAGE).get_page(request.GET.get("page"))
    if not shown:
        return _redirect(request, reverse("new_list"))
    parameter = f"club={club}&page" if (club := _club(request)) else "page"
    context = _passed_on(request) | {"page": shown, "parameter": parameter}
    return render(request, "lists/index.html", context)


@route("GET", "POST")
def page(request: HttpRequest, code: str) -> HttpResponse:
    word_list = saved.find(request, code)
    is_own = saved.is_own(request, word_list)
    context = _passed_on(request) | {
        "list": word_list,
        "language": languages().get(word_list.language),
        "is_own": is_own,
        "link": shared_origin_of(request) + word_list.get_absolute_url(),
        "kept_days": KEPT_FOR.days,
        "guest_days": settings.GUEST_IDLE_DAYS,
    }
    return form_page(
        request,
        "lists/page.html",
        lambda: context,
        lambda: _act(request, word_list, is_own=is_own),
        longest_kept=None,
    )


def _act(request: HttpRequest, word_list: WordList, *, is_own: bool) -> HttpResponse:
    action = request.POST.get("action")
    if action == "copy":
        require_offered(word_list.language)
        copy = saved.add(request, word_list)
        messages.success(request, _("Saved. This copy is yours to edit."))
        return _redirect(request, copy.get_absolute_url())
    if action == "report":
        saved.report(request, word_list, request.POST.get("reason", ""))
        messages.success(request, THANKS_FOR_REPORT)
        return _redirect(request, word_list.get_absolute_url())
    if action == "delete" and is_own:
        word_list.delete()
        messages.success(request, _("The list is deleted."))
        return _redirect(request, reverse("lists"))
    if action == "delete":
        raise Refusal("forbidden", _("Only whoever made this list can delete it."))
    raise Refusal("bad_request", "`action` must be one of: copy, report, delete.")


@sensitive_post_parameters()
@route("GET", "POST")
def new(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        return _submit(request, None)
    language = language_for(request, find_player(request))
    return _editor(request, None, {"language": language.code})


@sensitive_post_parameters()
@route("GET", "POST")
def edit(request: HttpRequest, code: str) -> HttpResponse:
    if request.method == "POST":
        try:
            word_list = saved.find(request, code)
        except Refusal as refusal:
            return _offer_as_new(request, refusal)
        if not saved.is_own(request, word_list):
            return _offer_as_new(request, Refusal("forbidden", _("This is not your list to edit.")))
        return _submit(request, word_list)
    word_list = saved.find(request, code)
    if not saved.is_own(request, word_list):
        return _redirect(request, word_list.get_absolute_url())
    form = {
        "text": as_text(word_list.entries),
        "title": word_list.title,
        "language": word_list.language,
        "version": word_list.version,
    }
    return _editor(request, word_list, form, Reading(word_list.entries, []))


@sensitive_post_parameters()
@route("POST")
def preview(request: HttpRequest) -> HttpResponse:
    """The part of the editor that its script replaces."""
    language, reading = _read(request)
    return render(request, "lists/preview.html", _preview(language, reading))


def _read(request: HttpRequest) -> tuple[str, Reading]:
    language = named_language(request) or usual_word_set(find_player(request)).language
    # A form sends each end of a line as two characters, and a script as one.
    return language.code, read_list(request.POST.get("text", "").replace("\r\n", "\n"), language)


def _submit(request: HttpRequest, word_list: WordList | None) -> HttpResponse:
    form, reading = request.POST.dict(), None
    try:
        form["language"], reading = _read(request)
        if not (word_list and word_list.language == form["language"]):
            checked_word_set(form["language"])
        draft = WordList(title=read_title(form.get("title", "")), language=form["language"])
        draft.entries = reading.words
        if "preview" in form:
            return _editor(request, word_list, form, reading)
        if not reading.words:
            raise Refusal("bad_request", _("There are no words to save yet."))
        if reading.skipped and form.get("shown") != _digest_of_skipped(reading):
            raise Refusal("bad_request", _("Not saved yet. See what is left out, then save again."))
        if word_list:
            saved.change(word_list, draft, form.get("version", ""))
        return _redirect(request, (word_list or saved.add(request, draft)).get_absolute_url())
    except Refusal as refusal:
        if word_list and refusal.code == "out_of_step":
            word_list = WordList.objects.filter(pk=word_list.pk).first()
            form["version"] = word_list.version if word_list else ""
        return _editor(request, word_list, form, reading, refusal)


def _offer_as_new(request: HttpRequest, why: Refusal) -> HttpResponse:
    """The list has gone, or its owner has signed out, but the work in the box need not be lost."""
    way_on = _("You can save your words as a new list.")
    offer = Refusal(why.code, f"{why.message} {way_on}")
    return _editor(request, None, request.POST.dict(), refusal=offer)


def _editor(
    request: HttpRequest,
    word_list: WordList | None,
    form: dict[str, str],
    reading: Reading | None = None,
    refusal: Refusal | None = None,
) -> HttpResponse:
    language = form.get("language") or usual_word_set(find_player(request)).language.code
    context = _preview(language, reading or Reading([], [])) | {
        "list": word_list,
        "typed": {"text": "", "title": "", "version": ""} | form,
        "error": refusal.message if refusal else "",
        "has_changed": refusal and refusal.code == "out_of_step",
        "most_words": MOST_WORDS,
        "lengths": LENGTHS,
    }
    status = refusal.status if refusal else 200
    return render(request, "lists/editor.html", _passed_on(request) | context, status=status)


def _preview(language: str, reading: Reading) -> Context:
    return {"language": language, "reading": reading, "shown": _digest_of_skipped(reading)}


def _digest_of_skipped(reading: Reading) -> str:
    """A preview carries this back with the form, as proof of what it showed.

    The reasons are no part of it, since the page's language may change in between.
    """
    return sha256(repr([one.text for one in reading.skipped]).encode()).hexdigest()


def _club(request: HttpRequest) -> str | None:
    return read_code(request.GET.get("club", ""))


def _redirect(request: HttpRequest, path: str) -> HttpResponse:
    return redirect(f"{path}?club={club}" if (club := _club(request)) else path)


def _passed_on(request: HttpRequest) -> Context:
    club = _club(request)
    return {"club": club, "club_query": f"?club={club}" if club else ""}
