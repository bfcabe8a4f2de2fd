"""The operator's own pages in the admin, with no Site to see or choose.

The look-ups of players, games and groups are in `lookup`.
"""

from typing import Any
from urllib.parse import unquote

from django import forms
from django.contrib import admin
from django.contrib.flatpages import admin as _stock  # noqa: F401  It registers what we replace.
from django.contrib.flatpages.models import FlatPage
from django.contrib.sites import admin as _stock_sites  # noqa: F401
from django.contrib.sites.models import Site
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse

from hosting import flat_pages
from hosting.admin_site import name_of_list
from hosting.lookup import games, groups, log, players  # noqa: F401  Each registers its pages.

admin.site.unregister([FlatPage, Site])


class PageForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = FlatPage
        fields = ["title", "url", "content"]
        labels = {"url": "Address", "content": "Text"}
        help_texts = {
            "url": "Such as /house-rules. Sign-up links to a page whose address begins with "
            "/terms. A page at /about or /privacy is added to the page that is already there.",
            "content": "Leave an empty line between paragraphs. Begin a line with # for a heading, "
            "or with - for a list. Web and email addresses become links. HTML is shown as text.",
        }

    def clean_url(self) -> str:
        typed = unquote(self.cleaned_data["url"])
        if "://" in typed:  # A whole link.
            typed = typed.partition("://")[2].partition("/")[2]
        address = flat_pages.address_in("/" + "-".join(typed.lstrip("/").split()))
        if not flat_pages.ADDRESS.fullmatch(address):
            raise ValidationError("Use letters, digits and hyphens, as in /house-rules.")
        if flat_pages.is_taken(address) and address not in flat_pages.ADDED_TO:
            raise ValidationError(f"The game itself uses {address}. Choose another address.")
        if other := flat_pages.at(address).exclude(pk=self.instance.pk).first():
            raise ValidationError(f"Your page “{other.title}” is already at {address}.")
        return address


@admin.register(FlatPage)
class PageAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    form = PageForm
    list_display = ["title", "address"]
    prepopulated_fields = {"url": ["title"]}

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return super().changelist_view(request, {"title": name_of_list(FlatPage)})

    @admin.display(ordering="url")
    def address(self, page: FlatPage) -> str:
        return page.url

    def view_on_site(self, page: FlatPage) -> str:
        return page.url
