"""Prints, as JSON, the names that the code in the current folder offers to outside programs.

It is run as a script, so that a release's checkout and today's code are listed the same way.
"""

import inspect
import json
import os
import pkgutil
import sys
from enum import Enum
from importlib import import_module
from pathlib import Path

APPS = ("accounts", "chat", "daily", "games", "solver")
KEPT_CONFIG = ("config.asgi", "config.celery", "config.cli", "config.settings")
PLUMBING = {"admin", "apps", "forms", "migrations", "urls", "views"}
GAMES_PLUMBING = """
    connection consumers metrics outage pages pings presence pulse responses routing rows workers
""".split()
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


def public_modules():
    yield from map(import_module, KEPT_CONFIG)
    for app in APPS:
        for found in pkgutil.walk_packages(import_module(app).__path__, f"{app}."):
            part = found.name.split(".")[1]
            if part not in PLUMBING and not (app == "games" and part in GAMES_PLUMBING):
                yield import_module(found.name)


def parameters(thing):
    """Each as "name", with "=" after an optional one, and "*" before one given only by name."""
    try:
        found = inspect.signature(thing).parameters.values()
    except (TypeError, ValueError):
        return None
    return [
        {one.VAR_POSITIONAL: "...=", one.VAR_KEYWORD: "*...="}.get(one.kind)
        or "*" * (one.kind is one.KEYWORD_ONLY) + one.name + "=" * (one.default is not one.empty)
        for one in found
    ]


def python_names():
    from django.db.models import Model
    from django.dispatch import Signal

    names = {"config.asgi:application": None, "config.celery:app": None}
    signals = set()
    for module in public_modules():
        source = Path(module.__file__).read_text("utf-8")
        for name, thing in vars(module).items():
            path = f"{module.__name__}:{name}"
            if isinstance(thing, Signal) and f"\n{name} = " in source:
                signals.add(path)
            if name.startswith("_") or not any(f"\n{k} {name}" in source for k in ("def", "class")):
                continue
            is_model = isinstance(thing, type) and issubclass(thing, Model)
            is_enum = isinstance(thing, type) and issubclass(thing, Enum)
            names[path] = None if is_model or is_enum else parameters(thing)
            if isinstance(thing, type):
                fields = [field.name for field in thing._meta.concrete_fields] if is_model else []
                for member in {*vars(thing), *fields}:
                    if not member.startswith("_"):
                        found = getattr(thing, member)
                        is_method = inspect.isfunction(found) or inspect.ismethod(found)
                        names[f"{path}.{member}"] = parameters(found) if is_method else None
    return names | dict.fromkeys(signals)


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
        if app in (*APPS, "config")
    }


def offered():
    variables = variables_read_by_settings()
    import_module("django").setup()
    from django.conf import settings
    from prometheus_client import REGISTRY

    from config.celery import app
    from games.refusals import REFUSALS

    import_module("config.asgi")
    app.loader.import_default_modules()
    return {
        "variables": variables,
        "defaults": {name: str(getattr(settings, name)) for name in DEFAULTS},
        "limits": settings.RATE_LIMITS,
        "commands": commands(),
        "refusals": {code: status for code, (status, _) in REFUSALS.items()},
        "tasks": {name: True for name in app.tasks if not name.startswith("celery.")},
        "metrics": {
            name: list(collector._labelnames)
            for name, collector in REGISTRY._names_to_collectors.items()
            if name.startswith("wordgame_")
        },
    }


if __name__ == "__main__":
    sys.path[0] = "."
    listed = {"offered": offered()}
    json.dump(listed | {"addresses": addresses(), "python": python_names()}, sys.stdout)
