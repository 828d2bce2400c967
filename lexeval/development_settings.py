"""Settings for `manage.py --settings lexeval.development_settings`.

The `lexeval` command always loads `lexeval.settings`, so a served site never has `DEBUG` on.
"""

from lexeval.settings import *  # noqa: F403

DEBUG = True
