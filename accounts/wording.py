"""The site's own words for allauth's forms. The rest are in templates/account/."""

ACCOUNT_ERRORS = {
    "duplicate_email": "You have already given us that address.",
    "enter_current_password": "That is not your current password.",
    "incorrect_password": "That is not your password.",
    "username_blacklisted": "Choose a different username.",
    "username_password_mismatch": "That name and password do not match. Check both and try again.",
    "username_taken": "That username is taken. Try another.",
}
SOCIAL_ERRORS = {"no_password": "That is your only way to sign in. Choose a password first."}
PASSWORD_ERRORS = {
    "password_too_short": "Use at least 8 characters.",
    "password_too_common": "That password is too easy to guess.",
}
PASSWORD_HELP = "At least 8 characters, and hard to guess."
PASSWORDS_DIFFER = "The two passwords are not the same."
FIELD_ERRORS = {
    "required": "Please fill this in.",
    "invalid_choice": "That account is no longer connected.",
    "min_length": "Use at least %(limit_value)d characters.",
    "max_length": "Use at most %(limit_value)d characters.",
}
NOT_AN_ADDRESS = "That does not look like an email address."
NO_MAIL = "This site does not send email, so an address is only another name to sign in with."
LABELS = {
    "oldpassword": "Current password",
    "password1": "New password",
    "password2": "New password again",
}
