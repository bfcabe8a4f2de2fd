"""Prints, as JSON, the settings, commands and addresses of the code in the current folder.

It is run as a script, so that a release's checkout and today's code are listed the same way.
"""

import json
import os
import sys
from importlib import import_module

DEFAULTS = """
    ROOM_LIFETIME CLAIM_AFTER_AWAY CLAIM_AFTER_IDLE MAX_MESSAGE_BYTES MAX_BODY_BYTES CHAT_KEPT_DAYS
    EVIDENCE_KEPT_DAYS WORKER_THREADS GUEST_IDLE_DAYS SECURE_HSTS_SECONDS DEBUG DEFAULT_FROM_EMAIL
    SESSION_COOKIE_NAME CSRF_COOKIE_NAME
""".split()


def variables_read_by_settings():
    read, kind = set(), type(os.environ)
    look_up = kind.__getitem__
    kind.__getitem__ = lambda self, name: read.add(name) or look_up(self, name)
    import_module("config.settings")
    kind.__getitem__ = look_up
    return {name: True for name in read if name.startswith(("WORDGAME_", "DATABASE_", "REDIS_"))}


def addresses():
    from django.contrib.admindocs.views import extract_views_from_urlpatterns, simplify_regex
    from django.urls import get_resolver

    routes = extract_views_from_urlpatterns(get_resolver().url_patterns)
    return sorted({simplify_regex(r) for _, r, *_ in routes if not r.startswith("admin/")})


def commands():
    from django.core.management import get_commands, load_command_class

    return {
        name: {
            flag: action.default
            for action in load_command_class(app, name).create_parser("", name)._actions
            for flag in action.option_strings or [action.dest]
        }
        for name, app in get_commands().items()
        if not app.startswith(("django", "allauth"))
    }


def offered():
    variables = variables_read_by_settings()
    import_module("django").setup()
    from django.conf import settings
    from prometheus_client import REGISTRY

    from games.refusals import REFUSALS

    import_module("config.asgi")
    return {
        "variables": variables,
        "defaults": {name: str(getattr(settings, name)) for name in DEFAULTS},
        "limits": settings.RATE_LIMITS,
        "commands": commands(),
        "refusals": {code: status for code, (status, _) in REFUSALS.items()},
        "metrics": {
            name: list(collector._labelnames)
            for name, collector in REGISTRY._names_to_collectors.items()
            if name.startswith("wordgame_")
        },
    }


if __name__ == "__main__":
    sys.path[0] = "."
    json.dump({"offered": offered(), "addresses": addresses()}, sys.stdout)
