from datetime import time
from typing import Any

from django import forms

from alerts.models import CHOSEN, Kind, Preferences

USUAL_QUIET = {"quiet_from": time(22), "quiet_until": time(8)}


class PreferencesForm(forms.ModelForm):  # type: ignore[type-arg]
    quiet = forms.BooleanField(required=False)

    class Meta:
        model = Preferences
        fields = CHOSEN
        widgets = {name: forms.TimeInput({"type": "time"}, "%H:%M") for name in USUAL_QUIET}

    def __init__(self, data: Any, preferences: Preferences, *, may_be_mailed: bool) -> None:
        is_quiet = preferences.quiet_from is not None
        initial: dict[str, Any] = {"quiet": True} if is_quiet else USUAL_QUIET
        super().__init__(data, instance=preferences, initial=initial)
        # Someone whose address has changed can still switch it off.
        self.fields["mail"].disabled = not (may_be_mailed or preferences.mail)

    def kinds(self) -> list[forms.BoundField]:
        return [self[name] for name in Kind.values]

    def clean(self) -> dict[str, Any]:
        chosen = self.cleaned_data
        if not chosen.get("quiet"):
            return chosen | dict.fromkeys(USUAL_QUIET)
        if len({chosen.get(name) for name in USUAL_QUIET} - {None}) < 2:
            raise forms.ValidationError("No quiet hours")  # The page words any error itself.
        return chosen
