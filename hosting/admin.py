"""The operator's terms and notices in the admin.

The look-ups of players, games and groups are in `lookup`.
"""

from typing import Any
from urllib.parse import unquote

from django import forms
from django.contrib import admin
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse

from hosting import notices
from hosting.admin_site import name_of_list
from hosting.lookup import games, groups, log, players  # noqa: F401  Each registers its pages.
from hosting.models import Notice


class NoticeForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = Notice
        fields = ["title", "address", "text"]
        help_texts = {
            "address": "Such as /house-rules. Sign-up links to a page whose address begins with "
            "/terms. A page at /about or /privacy is added to the page that is already there.",
            "text": "Leave an empty line between paragraphs. Begin a line with # for a heading, "
            "or with - for a list. Web and email addresses become links. HTML is shown as text.",
        }

    def clean_address(self) -> str:
        typed = unquote(self.cleaned_data["address"])
        if "://" in typed:  # A whole link.
            typed = typed.partition("://")[2].partition("/")[2]
        address = notices.address_in("/" + "-".join(typed.lstrip("/").split()))
        if not notices.ADDRESS.fullmatch(address):
            raise ValidationError("Use letters, digits and hyphens, as in /house-rules.")
        if notices.is_taken(address) and address not in notices.ADDED_TO:
            raise ValidationError(f"The game itself uses {address}. Choose another address.")
        if (other := notices.at(address)) and other != self.instance:
            raise ValidationError(f"Your page “{other.title}” is already at {address}.")
        return address


@admin.register(Notice)
class NoticeAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    form = NoticeForm
    list_display = ["title", "address"]
    prepopulated_fields = {"address": ["title"]}

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return super().changelist_view(request, {"title": name_of_list(Notice)})

    def view_on_site(self, notice: Notice) -> str:
        return notice.address
