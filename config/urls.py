from allauth.account.decorators import secure_admin_login
from django.conf import settings
from django.contrib import admin
from django.urls import include, path, re_path
from django.utils.functional import lazy
from django.views.generic import RedirectView, TemplateView

from accounts.limits import too_many_requests
from config import devices, download, errors, health, join, page_language, pwa
from solver.word_sets import languages

admin.site.site_header = admin.site.site_title = lazy(lambda: settings.SITE_NAME, str)()
# Staff sign in on the site's own page, which has the rate limits.
admin.site.login = secure_admin_login(admin.site.login)  # type: ignore[method-assign]

urlpatterns = [
    # The busiest come first, since each address is tried against them in order.
    path("", include("games.web.urls")),
    path("join", join.join, name="join"),
    path("profile/export", download.download, name="export"),
    path("language", page_language.page, name="language"),
    path("devices", devices.devices_page, name="devices"),
    path("link", devices.link_page, name="link"),
    path("api/me/link", devices.link),
    path("api/me/link/use", devices.use),
    path("api/me/devices", devices.listing),
    path("api/me/devices/cut-off", devices.cut_off),
    path("", include("accounts.urls")),
    path("", include("alerts.urls")),
    path("", include("chat.urls")),
    path("", include("clubs.urls")),
    path("", include("daily.urls")),
    path("", include("invitations.urls")),
    path("", include("hosting.urls")),
    path("", include("ladder.urls")),
    path("", include("lists.urls")),
    path("", include("sharing.urls")),
    path("how-to-play", TemplateView.as_view(template_name="how_to_play.html"), name="how_to_play"),
    path(
        "credits",
        TemplateView.as_view(template_name="credits.html", extra_context={"sources": languages}),
        name="credits",
    ),
    # Staff change their password as players do.
    re_path(
        r"^admin/password_change/(?:done/)?$",
        RedirectView.as_view(pattern_name="account_change_password"),
    ),
    path("admin/", admin.site.urls),
    path("healthz", health.health),
    path("favicon.ico", pwa.favicon),
    path("manifest.webmanifest", pwa.manifest, name="manifest"),
    path("service-worker.js", pwa.service_worker),
    path("offline", pwa.offline, name="offline"),
]

handler400 = errors.bad_request
handler403 = errors.forbidden
handler404 = errors.not_found
handler429 = too_many_requests  # Read by allauth.
handler500 = errors.server_error
