"""The folder that holds the database and the secret key."""

import os
import secrets
from pathlib import Path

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
    folder = location()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    if stored_key():
        return
    # Written aside first, so that a power cut cannot leave half a key.
    draft = folder / f"secret-key.{os.getpid()}"
    with open(os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600), "w") as file:
        file.write(secrets.token_urlsafe(50))
        file.flush()
        os.fsync(file.fileno())
    draft.replace(folder / "secret-key")


def stored_key() -> str:
    try:
        return (location() / "secret-key").read_text().strip()
    except (FileNotFoundError, NotADirectoryError):
        return ""
