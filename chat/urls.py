from django.urls import path

from chat import views

urlpatterns = [
    path("api/games/<str:code>/messages", views.messages),
    path("profile/chat", views.change_preferences, name="chat_preferences"),
]
