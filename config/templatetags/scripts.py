from functools import cache

from django import template
from django.conf import settings
from django.templatetags.static import static
from django.utils.html import format_html, format_html_join

from config.bundles import SITE, path_of, site_bundles

register = template.Library()

_SCRIPT = '<script type="module" src="{}"></script>'


@register.simple_tag
def script(name: str) -> str:
    """Runs a module. Until `wordgame serve` has prepared the static files, it is sent as it is."""
    return format_html(_SCRIPT, static(name)) if settings.WHITENOISE_USE_FINDERS else _bundled(name)


@cache
def _bundled(name: str) -> str:
    """A browser fetches an address once, however many tags name it."""
    chain = site_bundles().chain_for(name)
    return format_html(
        '{}<script type="module" src="{}" data-runs="{}"></script>',
        format_html_join("", _SCRIPT, ([static(path_of(b))] for b in chain[:-1] if b != SITE)),
        static(path_of(chain[-1])),
        name,
    )
