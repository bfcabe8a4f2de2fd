"""What lets the site be installed: its manifest, icon, service worker and offline page."""

import json
import re
from hashlib import sha256

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from common import identity
from config.context import page_for_nobody


@never_cache
def offline(request: HttpRequest) -> HttpResponse:
    return HttpResponse(page_for_nobody("offline.html"))


@never_cache
def service_worker(request: HttpRequest) -> HttpResponse:
    """It must be at the top to cover the whole site, and changes whenever what it keeps does.

    That includes the page's language. A browser asks again after each navigation, with its cookies.
    """
    page = page_for_nobody("offline.html")
    files = re.findall(f'"({re.escape(settings.STATIC_URL)}[^"]+)"', page)
    site = {
        "version": sha256(page.encode()).hexdigest()[:10],
        "offline": reverse("offline"),
        "files": sorted(set(files)),
        "icon": static("img/icon-192.png"),
    }
    script = json.dumps(static("bundles/worker.js"))
    source = f"const site = {json.dumps(site)};\nimportScripts({script});\n"
    return HttpResponse(source, content_type="text/javascript")


def manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {"src": static(f"img/icon-{size}.png"), "sizes": f"{size}x{size}", "purpose": purpose}
        for size in (192, 512)
        for purpose in ("any", "maskable")
    ]
    return JsonResponse(
        {
            "name": settings.SITE_NAME,
            "short_name": identity.short_name(),
            "description": _("A two-player duel of five-letter words."),
            "lang": get_language(),
            "id": "/",
            "start_url": "/",
            "display": "standalone",
            "background_color": "#f6f0e2",
            "theme_color": "#f6f0e2",
            "icons": icons,
        },
        content_type="application/manifest+json",
    )


def favicon(request: HttpRequest) -> HttpResponse:
    return redirect(static("img/icon-192.png"))
