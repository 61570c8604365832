from dataclasses import dataclass

from classrooms.text import folded


@dataclass(frozen=True)
class Name:
    first: str
    last: str = ""

    def __str__(self) -> str:
        return f"{self.first} {self.last}".strip()

    @property
    def key(self) -> str:
        """Equal for one name, however it is cased or split."""
        return folded(str(self))
