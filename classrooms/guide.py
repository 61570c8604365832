"""The teacher's guide. `python -m scripts.guide` retakes its pictures and writes its docs page."""

from dataclasses import dataclass

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise


@dataclass(frozen=True)
class Chapter:
    key: str
    title: StrOrPromise
    steps: list[StrOrPromise]
    # What its picture shows.
    shown: StrOrPromise = ""

    @property
    def picture(self) -> str:
        return f"guide/{self.key}.webp"


CHAPTERS = [
    Chapter(
        "list",
        _("Make your class"),
        [
            _("Under “Classes”, upload the office’s class list or paste the names."),
            _("Check the preview, correct any name, and save. Only names and classes are kept."),
            _("You can upload a newer list later. It adds who is new and removes nobody."),
        ],
    ),
]
