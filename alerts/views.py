"""The page where a player chooses their alerts, and the one that stops the mail."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt, ensure_csrf_cookie

from accounts.mail import own_origin
from accounts.players import find_player
from alerts import mail
from alerts.forms import PreferencesForm
from alerts.models import Preferences
from alerts.push import outbox
from games.ops import throttle
from games.refusals import Refusal
from games.web.responses import route
from games.web.visitors import player_or_new_guest


@ensure_csrf_cookie
@route("GET", "POST")
def choose(request: HttpRequest) -> HttpResponse:
    is_saving = request.method == "POST"
    player = player_or_new_guest(request) if is_saving else find_player(request)
    preferences, address = Preferences.of(player), mail.address_for(player)
    data = request.POST if is_saving else None
    form = PreferencesForm(data, preferences, may_be_mailed=bool(address))
    if player and form.is_valid():
        throttle.spend("subscriptions", player.pk)
        # Not the whole row, whose date a sender may have just moved.
        chosen = preferences.chosen() | {"mail_origin": own_origin(request)}
        Preferences.objects.update_or_create(player=player, defaults=chosen)
        outbox.plan_reminders(player)
        messages.success(request, _("Your alerts are saved."))
        return redirect("alerts")
    context = {"form": form, "address": address, "player": player}
    return render(request, "alerts/page.html", context, status=400 if form.errors else 200)


# A mail program posts here with no cookie (RFC 8058). A GET changes nothing, as scanners send one.
@csrf_exempt
@route("GET", "POST")
def unsubscribe(request: HttpRequest, token: str) -> HttpResponse:
    if (player_id := mail.player_id_in(token)) is None:
        raise Refusal("not_found", _("This link is not whole. You can stop the mail under Alerts."))
    mailed = Preferences.objects.filter(pk=player_id, mail=True)
    if request.method == "POST":
        mailed.update(mail=False)
    return render(request, "alerts/unsubscribe.html", {"is_mailed": mailed.exists()})
