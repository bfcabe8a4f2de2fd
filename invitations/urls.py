from django.urls import path

from invitations import views

urlpatterns = [
    path("invite", views.without_a_link, name="come_in"),
    path("invite/<str:token>", views.invitation, name="invitation"),
    path("start-afresh", views.start_afresh, name="start_afresh"),
]
