"""The moderators' pages: the queue of reports, the page that judges one, and past decisions."""

from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Case, Q, QuerySet, When
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import URLPattern, path, reverse
from django.utils.html import format_html
from django.utils.http import urlencode
from django.utils.text import Truncator
from django.views.decorators.http import require_POST

from accounts.admin_bases import NameSearch, ReadOnlyAdmin
from accounts.models import User
from chat import moderation
from chat.evidence import evidence_for, work_out_skills
from chat.forms import DecisionForm, QueueForm, UndoForm
from chat.models import Decision, Report

EARLIER_SHOWN = 20
# Where the admin carries a list's search and filters to the pages that are opened from it.
FILTERS = "_changelist_filters"


def reports_open_to(request: HttpRequest) -> QuerySet[Report]:
    """Nobody judges their own case, or learns from here who reported them."""
    if request.user.is_superuser:
        return Report.objects.all()
    return Report.objects.exclude(Q(reported__user=request.user) | Q(reporter__user=request.user))


class Queue:
    """The reports that a moderator is working through: those of the list that they came from."""

    def __init__(self, model_admin: "ReportAdmin", request: HttpRequest) -> None:
        self._filters, self._listed = "", reports_open_to(request)
        asked = QueryDict(request.GET.get(FILTERS))
        form = QueueForm(asked)
        if not form.is_valid():
            return
        self._filters = urlencode({name: asked[name] for name in asked if name in form.fields})
        self._listed = self._listed.filter(**form.lookups)
        if term := form.cleaned_data["q"]:
            found, _ = model_admin.get_search_results(request, Report.objects.all(), term)
            self._listed = self._listed.filter(pk__in=found.values("pk"))

    @property
    def url(self) -> str:
        return f"{reverse('admin:chat_report_changelist')}?{self._filters}".rstrip("?")

    def url_of(self, report: Report) -> str:
        page = reverse("admin:chat_report_change", args=[report.pk])
        return f"{page}?{urlencode({FILTERS: self._filters})}" if self._filters else page

    def open_beside(self, report: Report) -> QuerySet[Report]:
        others = self._listed.filter(status=Report.Status.OPEN).exclude(pk=report.pk)
        return others.order_by("created_at", "pk")

    def url_after(self, report: Report) -> str | None:
        """Of the next open report. After the newest it goes round to any that were skipped."""
        others, made = self.open_beside(report), report.created_at
        later = others.filter(Q(created_at__gt=made) | Q(created_at=made, pk__gt=report.pk))
        following = later.first() or others.first()
        return self.url_of(following) if following else None


@admin.register(Report)
class ReportAdmin(NameSearch, ReadOnlyAdmin):
    list_display = ["created_at", "status", "reported_name", "summary", "reporter_name"]
    list_display_links = ["created_at", "summary"]
    list_filter = ["status", "kind", "created_at"]  # `QueueForm` reads these too.
    search_fields = [
        "reported_name",
        "reporter_name",
        "reported__user__username",
        "reported__user__former_names__name",
        "reported__former_guest_names__name",
        "name",
        "text",
        "reason",
        "room_code",
        "lines__text",
    ]
    search_help_text = "Names, reasons, codes, and the copied messages and words."
    ordering = [Case(When(status=Report.Status.OPEN, then=0), default=1).asc(), "created_at"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Report]:
        return reports_open_to(request)

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return super().changelist_view(request, {"title": "Reports, oldest open first"})

    @admin.display(description="Reason")
    def summary(self, report: Report) -> str:
        return Truncator(report.summary).chars(80)

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(require_POST(self.skill_view))
        return [path("<int:pk>/skill", view, name="chat_report_skill"), *super().get_urls()]

    def skill_view(self, request: HttpRequest, pk: int) -> HttpResponse:
        """A report's page asks for this while some of its games have no skill."""
        report = self._report_shown(request, str(pk))
        work_out_skills(report)
        context = {"report": report, "evidence": evidence_for(report)}
        return render(request, "admin/chat/report/skill.html", context)

    def _report_shown(self, request: HttpRequest, object_id: str) -> Report:
        if not self.has_view_permission(request):
            raise PermissionDenied
        try:
            return reports_open_to(request).get(pk=object_id)
        except (Report.DoesNotExist, ValueError):
            raise Http404 from None

    def change_view(
        self, request: HttpRequest, object_id: str, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        may_judge = request.user.has_perm("chat.judge_report")
        if request.method == "POST" and not may_judge:
            raise PermissionDenied
        report = self._report_shown(request, object_id)
        queue = Queue(self, request)
        form = DecisionForm(report)
        undo_form = UndoForm(report)
        if "undo" in request.POST:
            undo_form = UndoForm(report, request.POST)
            if undo_form.is_valid():
                self._undo(request, undo_form)
                return redirect(queue.url_of(report))
        elif request.method == "POST":
            form = DecisionForm(report, request.POST)
            if decision := self._decide(request, form):
                return self._move_on(request, queue, decision)

        context = self.admin_site.each_context(request) | self._background(request, report)
        context |= {
            "form": form,
            "undo_form": undo_form,
            "may_judge": may_judge,
            "queue_url": queue.url,
            "others_open": queue.open_beside(report).count(),
            "next_url": queue.url_after(report),
        }
        return render(request, "admin/chat/report/judge.html", context)

    def _background(self, request: HttpRequest, report: Report) -> dict[str, Any]:
        player = [report.reported_id]
        earlier = self.get_queryset(request).filter(reported__in=player).exclude(pk=report.pk)
        sanctions = Decision.objects.filter(player__in=player).exclude(report=report)
        return {
            "title": f"{report.reported_name}, reported by {report.reporter_name}",
            "report": report,
            "evidence": report.kind == Report.Kind.SOLVER and evidence_for(report),
            "decisions": report.decisions.select_related("undone_by", "undoes").order_by("pk"),
            "earlier_count": earlier.count(),
            "earlier": earlier.order_by("-pk")[:EARLIER_SHOWN],
            "sanctions": sanctions.select_related("undone_by", "report").order_by("-pk")[
                :EARLIER_SHOWN
            ],
        }

    @transaction.atomic
    def _decide(self, request: HttpRequest, form: DecisionForm) -> Decision | None:
        assert isinstance(request.user, User)
        # Held from the form's check of what was seen until the decision is written.
        moderation.hold(form.report)
        if not form.is_valid():
            return form.made_already(request.user)
        data = form.cleaned_data
        action = Decision.Action(data["action"])
        decision = moderation.decide(
            form.report, request.user, action, data["why"], form.length, data["lines"]
        )
        self.log_change(request, form.report, f"Decided: {decision.label}.")
        return decision

    def _move_on(self, request: HttpRequest, queue: Queue, decision: Decision) -> HttpResponse:
        report = decision.report
        next_url = queue.url_after(report)
        news = format_html(
            'Recorded: {}, on <a href="{}">the report about {}</a>. {}',
            decision.label,
            queue.url_of(report),
            report.reported_name,
            "This is the next one." if next_url else "No more are open in this list.",
        )
        self.message_user(request, news)
        return redirect(next_url or queue.url)

    def _undo(self, request: HttpRequest, form: UndoForm) -> None:
        assert isinstance(request.user, User)
        moderation.undo(form.cleaned_data["undo"], request.user, form.cleaned_data["why"])
        self.log_change(request, form.report, f"Undid: {form.cleaned_data['undo'].label}.")
        self.message_user(request, f"Undone: {form.cleaned_data['undo']}.")


@admin.register(Decision)
class DecisionAdmin(NameSearch, ReadOnlyAdmin):
    list_display = ["made_at", "action", "player", "until", "why", "moderator_name"]
    fields = ["report", "made_at", "action", "until", "why", "moderator_name", "undoes"]
    list_filter = ["action", "made_at"]
    list_select_related = ["player__user"]
    search_fields = ["moderator_name", "why", "report__reported_name"]
    ordering = ["-made_at"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Decision]:
        return Decision.objects.filter(report__in=reports_open_to(request))
