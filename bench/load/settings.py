"""The real settings, with the baseline's views in front of the site's."""

from school.settings import *  # noqa: F403

ROOT_URLCONF = "bench.load.baseline"
# The nightly job would start with the server, and run into the measurement.
BACKUP_DAYS = 0
