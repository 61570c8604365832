from functools import cache

from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import StaticFilesStorage

_find = cache(finders.find)


class Strict(StaticFilesStorage):
    """Needs no collecting, but fails on a missing file as the real site does."""

    def url(self, name):
        if not _find(name.partition("#")[0]):
            raise ValueError(f"There is no static file {name!r}.")
        return super().url(name)
