from django.urls import include, path, re_path

from accounts import export, views

urlpatterns = [
    path("accounts/", include("allauth.urls")),
    path("profile", views.profile, name="profile"),
    path("profile/karma", views.ledger, name="ledger"),
    path("profile/export", export.download, name="export"),
    path("profile/delete", views.delete, name="delete_profile"),
    re_path(r"^u/(?P<username>[\w.@+-]+)$", views.public_profile, name="public_profile"),
    path("api/me", views.me),
]
