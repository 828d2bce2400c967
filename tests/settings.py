"""Production settings with a temporary LEXEVAL_HOME, and no worker: tests run queued jobs."""

import atexit
import os
import shutil
import tempfile

os.environ["LEXEVAL_HOME"] = tempfile.mkdtemp(prefix="lexeval-tests-")
os.environ.pop("LEXEVAL_URL", None)
atexit.register(shutil.rmtree, os.environ["LEXEVAL_HOME"], ignore_errors=True)
# Celery prefers this variable to any setting. The `broker_url` fixture reads TEST_BROKER_URL.
os.environ.setdefault("TEST_BROKER_URL", os.environ.pop("CELERY_BROKER_URL", ""))

from lexeval.settings import *  # noqa: E402, F403
from lexeval.settings import DATABASES, HOME  # noqa: E402

CELERY_BROKER_URL = "memory://"
# Otherwise every test client scans all static files when it loads the middleware.
WHITENOISE_AUTOREFRESH = True
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
if "sqlite" in DATABASES["default"]["ENGINE"]:
    # On disk, so that threads share it with production's locking behaviour.
    DATABASES["default"]["TEST"] = {"NAME": str(HOME / "test.sqlite3")}
