"""The forms on a report's page in the admin."""

from datetime import timedelta
from typing import Any

from django import forms

from accounts.models import User
from chat.models import Decision, Report
from chat.moderation import SANCTIONS, TIMED, Action
from chat.text import LONGEST, clean
from games.refusals import Refusal

LENGTHS = {"1": "1 hour", "24": "1 day", "168": "1 week", "720": "30 days", "0": "Until undone"}


class QueueForm(forms.Form):
    """The query string of the list of reports, less its page number."""

    q = forms.CharField(required=False)
    status__exact = forms.ChoiceField(choices=Report.Status.choices, required=False)
    kind__exact = forms.ChoiceField(choices=Report.Kind.choices, required=False)
    created_at__gte = forms.DateTimeField(required=False)
    created_at__lt = forms.DateTimeField(required=False)
    # The list's order, its length and its counts are only kept for the way back to it.
    o = forms.CharField(required=False)
    all = forms.CharField(required=False)
    _facets = forms.CharField(required=False)

    @property
    def lookups(self) -> dict[str, Any]:
        return {name: value for name, value in self.cleaned_data.items() if value and "__" in name}


class ReasonForm(forms.Form):
    why = forms.CharField(max_length=LONGEST, error_messages={"required": "Say why."})

    def __init__(self, report: Report, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.report = report

    def clean_why(self) -> str:
        try:
            return clean(self.cleaned_data["why"], "reason")
        except Refusal as refusal:
            raise forms.ValidationError(refusal.message) from None


class DecisionForm(ReasonForm):
    action = forms.ChoiceField(choices=[c for c in Action.choices if c[0] != Action.UNDO])
    hours = forms.TypedChoiceField(choices=LENGTHS, coerce=int, initial="24")
    lines = forms.TypedMultipleChoiceField(coerce=int, required=False)
    # How many decisions the page showed, so that two moderators cannot judge it unawares.
    seen = forms.IntegerField()

    def __init__(self, report: Report, *args: Any, **kwargs: Any) -> None:
        super().__init__(report, *args, **kwargs)
        theirs = report.lines.filter(by_reported=True)
        field = self.fields["lines"]
        assert isinstance(field, forms.ChoiceField)
        field.choices = [(line.message_id, "") for line in theirs]
        field.initial = [str(line.message_id) for line in theirs if line.pointed_at]

    def clean(self) -> None:
        action, lines = self.cleaned_data.get("action"), self.cleaned_data.get("lines")
        if self.cleaned_data.get("seen") != self.report.decisions.count():
            raise forms.ValidationError("A decision was made while this page was open. Check it.")
        if action == Action.HIDE and not (lines or self.report.taking_away):
            raise forms.ValidationError("Choose the line to hide.")
        if action in SANCTIONS and self.report.reported is None:
            raise forms.ValidationError("This player has been deleted, so cannot be sanctioned.")

    @property
    def length(self) -> timedelta | None:
        return timedelta(hours=self.cleaned_data["hours"]) or None

    def made_already(self, moderator: User) -> Decision | None:
        """What this very form decided a moment ago, if it was sent twice."""
        data, decisions = self.cleaned_data, self.report.decisions
        made = decisions.order_by("pk").last()
        if not made or data.keys() != self.fields.keys() or decisions.count() != data["seen"] + 1:
            return None
        hours = round((made.until - made.made_at) / timedelta(hours=1)) if made.until else 0
        is_the_same = (
            (made.moderator, made.action, made.why) == (moderator, data["action"], data["why"])
            and (made.action not in TIMED or hours == data["hours"])
            and (made.action == Action.DISMISS or made.hidden_messages == data["lines"])
        )
        return made if is_the_same else None


class UndoForm(ReasonForm):
    undo = forms.IntegerField()

    def clean_undo(self) -> Decision:
        decisions = Decision.objects.filter(report=self.report)
        # The same form sent twice is no conflict, and undoing it again changes nothing.
        repeated = decisions.filter(undone_by__why=self.cleaned_data.get("why", ""))
        undoable = decisions.standing() | repeated
        if decision := undoable.filter(pk=self.cleaned_data["undo"]).first():
            return decision
        raise forms.ValidationError("That decision has already been undone.")
