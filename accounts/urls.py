from django.urls import include, path, re_path

from accounts import email_views, views

urlpatterns = [
    # These three stand in front of allauth's own, and go by its names for them.
    path("accounts/email/", email_views.EmailView.as_view(), name="account_email"),
    re_path(
        r"^accounts/confirm-email/(?P<key>[-:\w]+)/$",
        email_views.ConfirmEmailView.as_view(),
        name="account_confirm_email",
    ),
    path(
        "accounts/password/reset/",
        email_views.PasswordResetView.as_view(),
        name="account_reset_password",
    ),
    path("accounts/reauthenticate/provider/", views.prove, name="prove"),
    path("accounts/", include("allauth.urls")),
    path("profile", views.profile, name="profile"),
    path("profile/karma", views.ledger, name="ledger"),
    path("profile/username", views.rename, name="rename"),
    path("profile/delete", views.delete, name="delete_profile"),
    re_path(r"^u/(?P<username>[\w.@+-]+)$", views.public_profile, name="public_profile"),
    path("api/me", views.me),
]
