"""The folder that holds the database, the secret key and the backups."""

import os
import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from platformdirs import user_data_path

CHECKOUT = Path(__file__).resolve().parent.parent


def location() -> Path:
    if chosen := os.environ.get("SECRETCODE_DATA"):
        return Path(chosen).expanduser().absolute()
    if (CHECKOUT / "manage.py").exists():
        return CHECKOUT / "data"
    return user_data_path("secretcode", appauthor=False)


def prepare() -> None:
    """Make the folder and the key if they are missing."""
    location().mkdir(mode=0o700, parents=True, exist_ok=True)
    if not stored_key():
        store_key(secrets.token_urlsafe(50))


def stored_key() -> str:
    try:
        return (location() / "secret-key").read_text().strip()
    except (FileNotFoundError, NotADirectoryError):
        return ""


def store_key(key: str) -> None:
    with whole_or_not_at_all(location() / "secret-key") as file:
        file.write(key.encode())


@contextmanager
def whole_or_not_at_all(
    path: Path, check: Callable[[Path], None] | None = None
) -> Iterator[IO[bytes]]:
    """Writes a private file aside first, so that a power cut cannot leave half of it."""
    draft = path.with_name(f"{path.name}.{secrets.token_hex(4)}.part")
    try:
        with open(os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600), "wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        if check:
            check(draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
    folder = os.open(path.parent, os.O_RDONLY)
    try:
        os.fsync(folder)
    finally:
        os.close(folder)
