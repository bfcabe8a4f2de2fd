from django.urls import path

from sharing import views

urlpatterns = [
    path("r/<str:token>", views.page, name="shared_result"),
    path("r/<str:token>/picture.png", views.picture),
]
