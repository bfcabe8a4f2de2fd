from django.urls import path

from alerts import inbox, reminder, views
from alerts.push import subscriptions

urlpatterns = [
    path("alerts", views.choose, name="alerts"),
    path("alerts/unsubscribe/<str:token>", views.unsubscribe, name="unsubscribe"),
    path("api/inbox", inbox.show),
    path("api/inbox/seen", inbox.mark_results_seen),
    path("api/push", subscriptions.push),
    path("api/push/cancel", subscriptions.cancel),
    path("api/reminder", reminder.choose),
    path("reminder.ics", reminder.calendar, name="reminder_calendar"),
]
