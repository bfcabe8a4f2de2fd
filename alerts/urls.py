from django.urls import path

from alerts import views
from alerts.inbox import api as inbox
from alerts.push import api as push

urlpatterns = [
    path("alerts", views.choose, name="alerts"),
    path("alerts/unsubscribe/<str:token>", views.unsubscribe, name="unsubscribe"),
    path("api/inbox", inbox.inbox),
    path("api/inbox/seen", inbox.seen),
    path("api/push", push.push),
    path("api/push/cancel", push.cancel),
]
