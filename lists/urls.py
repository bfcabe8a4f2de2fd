from django.urls import path

from lists import api, views

urlpatterns = [
    path("api/lists/read", api.read),
    path("lists", views.index, name="lists"),
    path("list/new", views.new, name="new_list"),
    path("list/preview", views.preview, name="list_preview"),
    path("list/<str:code>", views.page),
    path("list/<str:code>/edit", views.edit),
]
