"""Django's admin, opening on how the site is doing, with its lists named for an operator."""

from typing import Any

from django.contrib import admin
from django.db.models import Model
from django.http import HttpRequest
from django.template.response import TemplateResponse

from accounts.admin_log import LOOK
from chat.models import Report
from games.models import WordRuling
from hosting.overview import overview
from hosting.status import statuses

# In order. An app that is not here follows them, under its own name.
SECTIONS = {
    "chat": "Moderation",
    "accounts": "Players and accounts",
    "invitations": "Invitations",
    "games": "Games and words",
    "hosting": "Your own pages",
    "ladder": "Ratings",
}
MOVED_TO = {
    "account": "accounts",
    "auth": "accounts",
    "socialaccount": "accounts",
    "clubs": "games",
    "daily": "games",
}
RENAMED = {
    "accounts.AdminLog": "What staff have done",
    "accounts.User": "Accounts",
    "auth.Group": "Staff groups",
    "daily.Challenge": "Dailies",
    "ladder.Exclusion": "Players kept out of ratings",
    "socialaccount.SocialAccount": "Google and GitHub sign-ins",
}
# A search of players covers former names. The settings name the providers, and no token is kept.
UNLISTED = {
    "accounts.FormerGuestName",
    "accounts.FormerName",
    "socialaccount.SocialApp",
    "socialaccount.SocialToken",
}


def name_of_list(model: type[Model]) -> str:
    return RENAMED.get(model._meta.label, str(model._meta.verbose_name_plural).capitalize())


class AdminSite(admin.AdminSite):
    index_template = "admin/overview.html"
    index_title = "Overview"

    def get_urls(self) -> list[Any]:
        """View on site would turn any row's id into its private link, and asks no permission."""
        return [url for url in super().get_urls() if getattr(url, "name", "") != "view_on_site"]

    def index(self, request: HttpRequest, extra_context: Any = None) -> TemplateResponse:
        may_see = request.user.has_perm("hosting.view_overview")
        context = {
            "overview": overview() if may_see else None,
            "statuses": statuses() if may_see else [],
            "open_reports": self._waiting(request, Report, status=Report.Status.OPEN),
            "open_words": self._waiting(request, WordRuling, ruling=WordRuling.Ruling.OPEN),
        }
        return super().index(request, context | (extra_context or {}))

    def get_log_entries(self, request: HttpRequest) -> Any:
        """For Recent actions, where looks and searches would crowd out the changes."""
        return super().get_log_entries(request).exclude(action_flag=LOOK)

    def _waiting(self, request: HttpRequest, model: type[Model], **state: str) -> int | None:
        """As many as its list would show this person, if they may see it."""
        listing = self.get_model_admin(model)
        if not listing.has_view_permission(request):
            return None
        return listing.get_queryset(request).filter(**state).count()

    def get_app_list(self, request: HttpRequest, app_label: str | None = None) -> list[Any]:
        apps = super().get_app_list(request, app_label)
        if app_label:  # An app's own page lists all that it has.
            return apps
        sections: dict[str, Any] = {}
        for app in sorted(apps, key=lambda app: app["app_label"] in MOVED_TO):
            label = MOVED_TO.get(app["app_label"], app["app_label"])
            for entry in app["models"]:
                if (model := entry["model"]._meta.label) not in UNLISTED:
                    empty = app | {"name": SECTIONS.get(label, app["name"]), "models": []}
                    listed = sections.setdefault(label, empty)["models"]
                    listed.append(entry | {"name": RENAMED.get(model, entry["name"])})
                    listed.sort(key=lambda entry: entry["name"])
        return [sections[label] for label in SECTIONS | sections if label in sections]
