from django.urls import path

from lists import api

urlpatterns = [
    path("api/lists/read", api.read),
]
