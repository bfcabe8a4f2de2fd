from django.urls import path

from chat import views

urlpatterns = [
    path("api/games/<str:code>/messages", views.messages),
    path("api/games/<str:code>/reportable", views.reportable),
    path("report/<str:code>", views.open_report_form, name="report"),
    path("profile/chat", views.change_preferences, name="chat_preferences"),
]
