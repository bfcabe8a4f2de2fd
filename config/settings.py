"""One settings file, driven by the environment. docs/settings.md lists every variable."""

from datetime import timedelta
from email.utils import parseaddr
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

import dj_database_url
import django
import redis
from celery.schedules import crontab
from django.core.exceptions import ImproperlyConfigured
from django.core.mail.message import sanitize_address
from django.utils.translation import to_language

from common import identity
from common.postgres import Connection
from config import environment as env
from solver.word_sets import languages

_PACKAGE = Path(__file__).resolve().parent
# A checkout keeps templates, static files and catalogues at its top; a wheel has them in here.
_ASSETS = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent

DATA_DIR = env.data_dir()
DEBUG = env.flag("WORDGAME_DEBUG")
SECRET_KEY = env.text("WORDGAME_SECRET_KEY") or env.stored_secret_key(DATA_DIR)

# Where the site is served

_public = urlsplit(env.url("WORDGAME_URL", "https", "http"))
PUBLIC_ORIGIN = f"{_public.scheme}://{_public.netloc}".lower() if _public.netloc else ""
HTTPS_ONLY = _public.scheme == "https"
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *env.words("WORDGAME_ALLOWED_HOSTS")]
if _public.hostname:
    ALLOWED_HOSTS.append(_public.hostname)
CSRF_TRUSTED_ORIGINS = [PUBLIC_ORIGIN] if PUBLIC_ORIGIN else []
PROXY_COUNT = env.number("WORDGAME_PROXY_COUNT", 0)
if PROXY_COUNT:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = HTTPS_ONLY
SECURE_REDIRECT_EXEMPT = ["^healthz$"]
# Read even without HTTPS, or `check --deploy` would take its name for a slip.
_hsts_seconds = env.number("WORDGAME_HSTS_SECONDS", 30 * 24 * 60 * 60)
if HTTPS_ONLY:
    SECURE_HSTS_SECONDS = _hsts_seconds
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True
    if not PROXY_COUNT:
        raise ImproperlyConfigured(
            "WORDGAME_PROXY_COUNT must be 1 or more for an https:// address: a proxy does the TLS."
        )
    if len(SECRET_KEY) < 50:
        raise ImproperlyConfigured("WORDGAME_SECRET_KEY must have 50 characters or more.")
CONTENT_SECURITY_POLICY = {
    "default-src": "'none'",
    **{f"{kind}-src": "'self'" for kind in ("script", "style", "font", "manifest", "connect")},
    "img-src": "'self' data:",
    "form-action": "'self'",
    "frame-ancestors": "'none'",
    "base-uri": "'none'",
}
# Browsers log an error for this header on a plain-HTTP home network.
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if HTTPS_ONLY else None

# Whose site it is

SITE_NAME = env.line("WORDGAME_SITE_NAME", identity.DEFAULT_NAME, longest=60)
CONTACT = env.address_or_url("WORDGAME_CONTACT")
BY_INVITATION = env.choice("WORDGAME_ACCESS", "open", "invited") == "invited"
STRANGERS = env.choice("WORDGAME_STRANGERS", "on", "off") == "on"
CHAT = env.choice("WORDGAME_CHAT", "on", "phrases", "off")
WORD_LANGUAGES = env.language_codes("WORDGAME_LANGUAGES", languages())

# The game

ROOM_LIFETIME = timedelta(hours=24)
CLAIM_AFTER_AWAY = timedelta(seconds=env.number("WORDGAME_CLAIM_AWAY_SECONDS", 5 * 60))
CLAIM_AFTER_IDLE = timedelta(seconds=env.number("WORDGAME_CLAIM_IDLE_SECONDS", 30 * 60))
MAX_MESSAGE_BYTES = env.number("WORDGAME_MAX_MESSAGE_BYTES", 8 * 1024)
# Any request's body, and any frame. It leaves room for the admin's forms.
MAX_BODY_BYTES = max(64 * 1024, 2 * MAX_MESSAGE_BYTES)
# The body of a request that brings a list of words. Escaped, a character may take twelve bytes.
MAX_LIST_BYTES = max(512 * 1024, MAX_BODY_BYTES)
RATE_LIMITS = {
    name: env.rate(f"WORDGAME_LIMIT_{name.upper()}", default)
    for name, default in {
        "games": "60/hour",
        "challenges": "20/hour",
        "name_changes": "5/day",
        "device_links": "20/hour",
        "notes": "120/minute",
        "subscriptions": "30/hour",
        "commands": "300/minute",
        "chat_lines": "5/5 seconds",
        "reports": "10/hour",
        "word_flags": "30/hour",
        "downloads": "6/hour",
        "clubs": "10/hour",
        "races": "60/hour",
        "rounds": "120/hour",
        "quizzes": "60/hour",
        "lists": "100/hour",
        "joins": "60/hour",
        "renames": "20/day",
        "address_games": "1000/hour",
        "address_clubs": "300/hour",
        "address_races": "1000/hour",
        "address_quizzes": "1000/hour",
        "address_lists": "1000/hour",
        "address_joins": "5000/hour",
        "address_word_flags": "1000/hour",
        "address_guests": "2000/hour",
        "address_wrong_codes": "300/hour",
        "processor_seconds": "60/10 minutes",
        "address_processor_seconds": "300/10 minutes",
    }.items()
}
CHAT_KEPT_DAYS = env.number("WORDGAME_CHAT_KEPT_DAYS", 7)
EVIDENCE_KEPT_DAYS = env.number("WORDGAME_EVIDENCE_KEPT_DAYS", 180)
MOST_SOCKETS = max(1, env.number("WORDGAME_MAX_SOCKETS", 40))
WORKER_THREADS = max(1, env.number("WORDGAME_WORKER_THREADS", 4))

# Storage

DATABASES: dict[str, Any]
if _database_url := env.url("DATABASE_URL", "postgres", "postgresql"):
    # games/ops/health.py checks each connection as it leaves the pool.
    _database = dj_database_url.parse(_database_url, conn_max_age=0)
    _database["OPTIONS"] = {
        "pool": {
            "connection_class": Connection,
            "min_size": 2,
            # One for each thread of common/threads.py and each periodic job, so that none queues.
            "max_size": WORKER_THREADS + 24,
            "timeout": 3,
            # Any longer, and the pool backs off, and is slow to notice a database's return.
            "reconnect_timeout": 3,
        },
        "connect_timeout": 5,
        # A host that has vanished is given up in ten seconds, even during long work.
        "keepalives_idle": 4,
        "keepalives_interval": 2,
        "keepalives_count": 3,
        "tcp_user_timeout": 10_000,
        **_database.get("OPTIONS", {}),
    }
    DATABASES = {"default": _database}
else:
    DATABASES = {
        "default": {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": DATA_DIR / "wordgame.sqlite3",
            # SQLite ignores select_for_update; taking the write lock at BEGIN does that job.
            "OPTIONS": {
                "transaction_mode": "IMMEDIATE",
                "timeout": 20,
                "init_command": "PRAGMA journal_mode=WAL",
            },
            "CONN_MAX_AGE": None,  # A connection cannot go stale, and is slow to open.
            "TEST": {"NAME": DATA_DIR / "test.sqlite3"},
        }
    }
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

REDIS_URL = env.url("REDIS_URL", "redis", "rediss")
REDIS_OPTIONS: dict[str, Any] = {
    "socket_connect_timeout": 1,
    "socket_timeout": 1,
    "max_connections": WORKER_THREADS + 100,  # A thread uses one at a time, so none goes without.
}
CACHES: dict[str, Any]
if REDIS_URL:
    _redis_database = redis.Redis.from_url(REDIS_URL).get_connection_kwargs().get("db", 0)
    CACHES = {
        "default": {
            "BACKEND": "django.core.cache.backends.redis.RedisCache",
            "LOCATION": REDIS_URL,
            "OPTIONS": {"pool_class": "config.cache.SharedPool", **REDIS_OPTIONS},
        }
    }
    CHANNEL_LAYERS = {
        "default": {
            # The default Redis layer drops messages in a burst; pub/sub delivers them all.
            "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
            "CONFIG": {
                # Callers have their own time limits. On Python 3.11, redis-py's can swallow the
                # cancellation that closes the layer, which then never closes.
                "hosts": [
                    {"address": REDIS_URL, "socket_connect_timeout": 1, "socket_timeout": None}
                ],
                # Pub/sub ignores the database's number, which is all that keeps two sites apart.
                "prefix": f"wordgame{_redis_database}",
            },
        }
    }
else:
    CACHES = {
        "default": {
            "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
            "OPTIONS": {"MAX_ENTRIES": 200_000},
        }
    }

CELERY_BROKER_URL = REDIS_URL
if urlsplit(REDIS_URL).scheme == "rediss":
    # Left to itself Celery checks no certificate, and any `ssl_` option in the URL replaces these.
    CELERY_BROKER_USE_SSL = {"ssl_cert_reqs": "required", "ssl_check_hostname": True}
# Left to itself Celery waits for ever. A read must outlast its one-second poll of the queue.
CELERY_BROKER_TRANSPORT_OPTIONS = {"socket_connect_timeout": 5, "socket_timeout": 5}
CELERY_TASK_IGNORE_RESULT = True
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
CELERY_TIMEZONE = "UTC"
CELERY_BEAT_SCHEDULE_FILENAME = str(DATA_DIR / "beat-schedule")
CELERY_BEAT_SCHEDULE = {
    "daily challenge": {"task": "daily.prepare", "schedule": crontab(hour=0, minute=0)},
    "tidy": {"task": "games.tidy", "schedule": crontab(minute=0)},
}

# Django

# Receivers of a signal run, and lock, in this order, so do not rearrange ours.
INSTALLED_APPS = [
    "config",
    "accounts",
    "games",
    "invitations",
    "daily",
    "chat",
    "ladder",
    "lists",
    "alerts",
    "clubs",
    "achievements",
    "sharing",
    "hosting",
    "allauth",
    "allauth.account",
    "allauth.socialaccount",
    "hosting.apps.AdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.sitemaps",
    "django.contrib.staticfiles",
]
MIDDLEWARE = [
    "hosting.sitemaps.noindex_by_default",
    "config.origins.keep_to_the_public_name",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "config.middleware.time_requests",
    "config.middleware.CompressPages",
    "django.middleware.locale.LocaleMiddleware",
    "config.middleware.content_security_policy",
    "config.middleware.give_up_in_an_outage",
    "config.middleware.refuse_nul",
    "config.middleware.allow_long_work_in_the_admin",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "config.sessions.follow_the_session",
    "config.processor_time.charge",
    "config.page_language.follow_the_player",
    "invitations.gate.keep_outsiders_out",
    "config.middleware.RefuseWritesForTheVanished",
    "hosting.notices.serve",
]
ROOT_URLCONF = "config.urls"
ASGI_APPLICATION = "config.asgi.application"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": ["django.templatetags.i18n", "config.templatetags.wording"],
            "context_processors": [
                "django.template.context_processors.i18n",
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "accounts.mail.for_templates",
                "config.context.site",
            ],
        },
    }
]
# Those of HSTS, HTTPS, the secret key, secure cookies and DEBUG. config/checks.py says them in an
# operator's words.
SILENCED_SYSTEM_CHECKS = [f"security.W{number:03}" for number in (4, 8, 9, 12, 16, 18)]
CSRF_FAILURE_VIEW = "config.errors.csrf_failure"
# The languages of the pages: English, and each that has a catalogue.
LANGUAGE_CODE = "en"
LOCALE_PATHS = [_ASSETS / "locale"]
_translated = [to_language(path.parts[-3]) for path in LOCALE_PATHS[0].glob("*/*/django.mo")]
LANGUAGES = [(code, code) for code in [LANGUAGE_CODE, *sorted(_translated)]]
TIME_ZONE = "UTC"

# All static files share one versioned prefix, so a page's files come from one version and can be
# cached for good. Django's version is in it for the admin's files.
STATICFILES_DIRS = [_ASSETS / "static"]
_static_version = f"{env.folder_digest(STATICFILES_DIRS[0])}-{django.__version__}"
STATIC_URL = f"/static/{_static_version}/"
STATIC_ROOT = DATA_DIR / "static" / _static_version
WHITENOISE_USE_FINDERS = DEBUG or not STATIC_ROOT.is_dir()
WHITENOISE_IMMUTABLE_FILE_TEST = "^$" if DEBUG else "."

# Accounts

AUTH_USER_MODEL = "accounts.User"
# A session names the backend that let it in, and ends if that one leaves this list.
AUTHENTICATION_BACKENDS = [
    "accounts.backends.AddressBackend",
    "allauth.account.auth_backends.AuthenticationBackend",
]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("MinimumLength", "CommonPassword")
]
GUEST_IDLE_DAYS = env.number("WORDGAME_GUEST_IDLE_DAYS", 365)
# A guest is nothing but a session, so it has to last as long.
SESSION_COOKIE_AGE = max(GUEST_IDLE_DAYS, 14) * 24 * 60 * 60
SESSION_ENGINE = "config.sessions"
LOGIN_REDIRECT_URL = "home"

ACCOUNT_ADAPTER = "accounts.adapter.AccountAdapter"
ACCOUNT_FORMS = {
    "signup": "accounts.forms.SignupForm",
    "login": "accounts.forms.LoginForm",
    "reauthenticate": "accounts.forms.ReauthenticateForm",
    "add_email": "accounts.forms.ChangeEmailForm",
    "change_password": "accounts.forms.ChangePasswordForm",
    "set_password": "accounts.forms.SetPasswordForm",
    "reset_password": "accounts.forms.ResetPasswordForm",
    "reset_password_from_key": "accounts.forms.ResetPasswordKeyForm",
}
# Our own backend takes addresses. allauth's would accept one that an account is only changing to.
ACCOUNT_LOGIN_METHODS = {"username"}
ACCOUNT_SIGNUP_FIELDS = ["username*", "email*", "password1*"]
# Waiting for a mail before signing in would keep a player from the game they are in.
ACCOUNT_EMAIL_VERIFICATION = "optional"
ACCOUNT_PREVENT_ENUMERATION = "strict"
ACCOUNT_CHANGE_EMAIL = True
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
ACCOUNT_EMAIL_NOTIFICATIONS = True
ACCOUNT_REAUTHENTICATION_REQUIRED = True
# An emailed code would fail just those who need to change an address that no longer works.
ACCOUNT_REAUTHENTICATION_METHODS = ["password"]
ACCOUNT_EMAIL_SUBJECT_PREFIX = ""  # accounts/mail.py puts the site's name on all mail.
ACCOUNT_LOGIN_ON_PASSWORD_RESET = True
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_DEFAULT_HTTP_PROTOCOL = "https" if HTTPS_ONLY else "http"
ACCOUNT_USERNAME_MIN_LENGTH = 3
ACCOUNT_USERNAME_VALIDATORS = "accounts.names.USERNAME_VALIDATORS"
ACCOUNT_USERNAME_BLACKLIST = "admin computer guest moderator staff system wordgame you".split()
# A school behind one address may sign up a class at once.
ACCOUNT_RATE_LIMITS = {
    "signup": "60/m/ip",
    "login": "120/m/ip",
    "login_failed": "60/m/ip,5/300s/key",
    # Links to one address: from all accounts, and from any one. So one cannot use up another's.
    "confirm_email": "5/m/key",
    "confirm_email_again": "1/180s/key",
}
ALLAUTH_TRUSTED_PROXY_COUNT = PROXY_COUNT

SOCIALACCOUNT_ADAPTER = "accounts.adapter.SocialAccountAdapter"
SOCIALACCOUNT_FORMS = {
    "signup": "accounts.forms.SocialSignupForm",
    "disconnect": "accounts.forms.DisconnectForm",
}
SOCIALACCOUNT_AUTO_SIGNUP = False  # Everyone chooses the name that others will see.
SOCIALACCOUNT_PROVIDERS: dict[str, Any] = {}
for _provider, _host in {"google": "accounts.google.com", "github": "github.com"}.items():
    if _keys := env.oauth_keys(f"WORDGAME_{_provider.upper()}"):
        INSTALLED_APPS.append(f"allauth.socialaccount.providers.{_provider}")
        SOCIALACCOUNT_PROVIDERS[_provider] = {"APP": _keys}
        CONTENT_SECURITY_POLICY["form-action"] += f" https://{_host}"

DEFAULT_FROM_EMAIL = env.text("WORDGAME_MAIL_FROM", f"wordgame@{_public.hostname or 'localhost'}")
# Mail holds keys to accounts, so a public site with no mail server must not print it.
_is_public = PROXY_COUNT or _public.hostname not in {None, "localhost", "127.0.0.1", "::1"}
EMAIL_BACKEND = f"django.core.mail.backends.{'dummy' if _is_public else 'console'}.EmailBackend"
if _smtp_url := env.url("WORDGAME_SMTP_URL", "smtp", "smtps", "smtp+starttls"):
    _smtp = urlsplit(_smtp_url)
    EMAIL_BACKEND = "accounts.mail.EmailBackend"
    EMAIL_HOST = _smtp.hostname
    EMAIL_PORT = _smtp.port or {"smtp": 25, "smtps": 465, "smtp+starttls": 587}[_smtp.scheme]
    EMAIL_HOST_USER = unquote(_smtp.username or "", errors="surrogateescape")
    EMAIL_HOST_PASSWORD = unquote(_smtp.password or "", errors="surrogateescape")
    EMAIL_USE_SSL = _smtp.scheme == "smtps"
    EMAIL_USE_TLS = _smtp.scheme == "smtp+starttls"
    EMAIL_TIMEOUT = 10
    if PROXY_COUNT and not PUBLIC_ORIGIN:
        raise ImproperlyConfigured("Set WORDGAME_URL, so that links in mail lead to the proxy.")
    try:
        sanitize_address(DEFAULT_FROM_EMAIL, "utf-8")
    except ValueError:
        raise ImproperlyConfigured(
            f"WORDGAME_MAIL_FROM must be one email address, not {DEFAULT_FROM_EMAIL!r}."
        ) from None

PUSH_HOSTS = env.hosts("WORDGAME_PUSH_HOSTS")
_own_contact = PUBLIC_ORIGIN if HTTPS_ONLY else f"mailto:{parseaddr(DEFAULT_FROM_EMAIL)[1]}"
_usual_contact = identity.for_push_services(CONTACT) or _own_contact
PUSH_CONTACT = env.push_contact("WORDGAME_PUSH_CONTACT") or _usual_contact

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"lines": {} if DEBUG else {"()": "config.logs.DiscreetFormatter"}},
    "filters": {"repeats": {"()": "config.logs.RepeatFilter"}},
    "handlers": {
        "console": {"class": "logging.StreamHandler", "formatter": "lines", "filters": ["repeats"]}
    },
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        # A refused word is a 4xx, and no news.
        "django.request": {"level": "ERROR"},
    },
}
