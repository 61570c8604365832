"""Cleaning and comparing what people type."""

import hashlib
import unicodedata

# Some scripts need the two joiners; other invisible characters only make names differ unseen.
JOINERS = "\u200c\u200d"


def tidy(text: str) -> str:
    visible = "".join(
        letter
        for letter in text
        if letter.isspace() or letter in JOINERS or unicodedata.category(letter) not in {"Cc", "Cf"}
    )
    return " ".join(unicodedata.normalize("NFC", visible).split())


def folded(text: str) -> str:
    """Equal for two spellings of one name."""
    return unicodedata.normalize("NFKC", tidy(text)).casefold().replace("’", "'")


def alphabetical(text: str) -> list[tuple[int, str]]:
    """Sorts Émile among the Es, and Ben (2) before Ben (10), on any database."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    plain = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return [(len(word) if word.strip("()").isdigit() else 0, word) for word in plain.split()]


def fingerprint(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
