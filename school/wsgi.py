"""Loaded once in each web process."""

import os

from django.conf import settings
from django.core.wsgi import get_wsgi_application

from school import data_folder
from school.celery import start_embedded_worker
from school.processes import end_with_parent

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "school.settings")
data_folder.prepare()
application = get_wsgi_application()
end_with_parent()
if not settings.REDIS_URL:
    start_embedded_worker()
