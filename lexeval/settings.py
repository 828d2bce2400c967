"""Django settings. Everything that an operator sets comes from the environment."""

import os
from importlib.metadata import version
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import dj_database_url
import django_stubs_ext
from csp.constants import NONE, SELF

from lexeval import home
from simplifier.errors import InputError

django_stubs_ext.monkeypatch()

HOME = home.open_home()
SECRET_KEY = os.environ.get("LEXEVAL_SECRET_KEY") or home.load_secret_key()
DEBUG = False

# Address and transport security

PUBLIC_URL = os.environ.get("LEXEVAL_URL", "").rstrip("/")
SITE_URL = PUBLIC_URL or home.load_address()
_site = urlsplit(SITE_URL)
if _site.scheme not in {"http", "https"} or not _site.hostname or _site.path:
    raise InputError(f"LEXEVAL_URL is '{SITE_URL}'. Give an address like https://eval.example.org.")

_host = f"[{_site.hostname}]" if ":" in _site.hostname else _site.hostname
ALLOWED_HOSTS = [_host, "localhost", "127.0.0.1", "[::1]"]
CSRF_TRUSTED_ORIGINS = [SITE_URL]
if _site.scheme == "https":
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_SSL_HOST = _site.netloc
    SECURE_REDIRECT_EXEMPT = [r"^healthz$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True

# Paths hold link tokens, so no referrer carries one. "no-referrer" would also blank the Origin
# header, which the CSRF check needs.
SECURE_REFERRER_POLICY = "strict-origin"
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "img-src": [SELF, "data:"],
        "object-src": [NONE],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
    }
}
CSRF_FAILURE_VIEW = "annotations.web.views.handle_csrf_failure"
MAX_REQUEST_BYTES = 512 * 2**20
DATA_UPLOAD_MAX_MEMORY_SIZE = 64 * 2**20

# The application

INSTALLED_APPS = [
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "axes",
    "csp",
    "django_htmx",
    "rest_framework",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "annotations.web",
    "annotations.accounts",
    "annotations.jobs",
    "annotations.core",
    "annotations.datasets",
    "annotations.runs",
    "annotations.studies",
    "annotations.questionnaires",
    "annotations.gold",
    "annotations.reports",
    "annotations.bundles",
    "annotations.external_judgements",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "csp.middleware.CSPMiddleware",
    "annotations.questionnaires.middleware.AnnotatorErrorPageMiddleware",
    "annotations.web.middleware.LimitsMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "annotations.accounts.session_expiry.SignInRequiredMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "annotations.web.idempotency.IdempotencyMiddleware",
    "axes.middleware.AxesMiddleware",
]
ROOT_URLCONF = "lexeval.urls"
USE_I18N = False
TIME_ZONE = "UTC"

# The wheel carries templates and static files inside the package; a checkout has them beside it.
_package = Path(__file__).resolve().parent
ASSETS = _package if (_package / "templates").is_dir() else _package.parent
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    }
]
FORM_RENDERER = "annotations.web.forms.Renderer"
STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS / "static"]
WHITENOISE_USE_FINDERS = True

# Storage and jobs

DATABASES: dict[str, Any] = {
    "default": {"ENGINE": "django.db.backends.sqlite3", "NAME": HOME / "lexeval.sqlite3"}
}
if _database_url := os.environ.get("DATABASE_URL"):
    try:
        DATABASES["default"] = dj_database_url.parse(_database_url)
    except ValueError:
        raise InputError(
            "DATABASE_URL cannot be read. Write it as postgres://user:password@host/database, "
            "with any special characters percent-encoded."
        ) from None
DATABASES["default"]["CONN_MAX_AGE"] = 3600
if DATABASES["default"]["ENGINE"] == "django.db.backends.postgresql":
    DATABASES["default"]["ENGINE"] = "lexeval.postgresql"
if "sqlite" in DATABASES["default"]["ENGINE"]:
    DATABASES["default"]["OPTIONS"] = {
        # FULL: an acknowledged answer survives a power cut as well as a crash.
        # The cache may grow to 128 MB: with the default 2 MB, large reports re-read every page.
        # secure_delete: an erased annotator's rows are zeroed, not left in free pages.
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL;"
        "PRAGMA cache_size=-128000; PRAGMA secure_delete=ON",
        "transaction_mode": "IMMEDIATE",
        "timeout": 60,
    }
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

CELERY_BROKER_URL = os.environ.get("CELERY_BROKER_URL") or f"sqla+sqlite:///{HOME}/broker.sqlite3"
# Publishing fails immediately if the broker is down: the sweeper sends the message later.
CELERY_BROKER_TRANSPORT_OPTIONS = {"max_retries": 0}
CELERY_TASK_PUBLISH_RETRY = False
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_TASK_IGNORE_RESULT = True
CELERY_WORKER_PREFETCH_MULTIPLIER = 1
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
# The modules that register jobs. A worker imports them in this order until it finds a job's name,
# so the reports' heavy dependencies come last.
JOB_MODULES = [
    "annotations.datasets.drafts",
    "annotations.datasets.staging",
    "annotations.runs.chunks",
    "annotations.runs.coverage",
    "annotations.runs.leaderboard",
    "annotations.runs.playground",
    "annotations.studies.drafts",
    "annotations.studies.launching",
    "annotations.gold.datasets",
    "annotations.gold.tallies",
    "annotations.questionnaires.scrubbing",
    "annotations.questionnaires.simulation",
    "annotations.bundles.import_jobs",
    "annotations.bundles.export_jobs",
    "annotations.power.forecasts",
    "annotations.reports.cache",
    "annotations.external_judgements.importer",
]
JOB_LEASE_SECONDS = float(os.environ.get("LEXEVAL_JOB_LEASE_SECONDS") or 30)

# Researchers

AUTH_USER_MODEL = "accounts.Researcher"
AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "django.contrib.auth.backends.ModelBackend",
]
AUTH_PASSWORD_VALIDATORS = [
    {
        "NAME": "django.contrib.auth.password_validation.MinimumLengthValidator",
        "OPTIONS": {"min_length": 10},
    },
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = LOGOUT_REDIRECT_URL = "accounts:sign_in"
LOGIN_REDIRECT_URL = "datasets:list"
AXES_FAILURE_LIMIT = 5
AXES_COOLOFF_TIME = 0.25  # hours
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_USERNAME_CALLABLE = "annotations.accounts.researchers.get_lockout_username"
AXES_LOCKOUT_TEMPLATE = "accounts/locked.html"
AXES_RESET_ON_SUCCESS = True
AXES_DISABLE_ACCESS_LOG = True  # It would keep the paths of sign-in links.

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "annotations.accounts.authentication.HashedTokenAuthentication",
        "rest_framework.authentication.SessionAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_PAGINATION_CLASS": "annotations.web.api.Pagination",
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "EXCEPTION_HANDLER": "annotations.web.api.handle_exception",
    "URL_FORMAT_OVERRIDE": None,
}
SPECTACULAR_SETTINGS = {
    "TITLE": "LexEval API",
    "DESCRIPTION": "Send the header `Authorization: Token <token>`. Make a token under Account.",
    "VERSION": version("lexeval"),
    "OAS_VERSION": "3.1.0",  # What pydantic writes.
    "COMPONENT_SPLIT_REQUEST": True,
    "SERVE_INCLUDE_SCHEMA": False,
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_SETTINGS": {"deepLinking": False, "defaultModelsExpandDepth": -1},
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "redacted": {
            "()": "annotations.web.logs.RedactingFormatter",
            "fmt": "%(asctime)s %(levelname)s %(name)s: %(message)s",
        }
    },
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "redacted"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {"django": {"level": "WARNING"}, "django.request": {"level": "ERROR"}},
}
