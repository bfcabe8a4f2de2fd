from django.urls import path

from daily import views

urlpatterns = [
    path("daily", views.page, name="daily"),
    path("daily/play", views.play, name="play_daily"),
    path("daily/<str:date>", views.page, name="daily"),
    path("daily/<str:date>/board", views.board, name="daily_board"),
    path("api/daily", views.begin_by_api),
]
