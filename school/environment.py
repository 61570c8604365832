"""Reads the environment variables that configure the site, and names the one that is wrong."""

import os
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo

import dj_database_url
import tzlocal
from django.core.exceptions import ImproperlyConfigured


def database(folder: Path) -> dict[str, Any]:
    config: dict[str, Any] = {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": folder / "secretcode.sqlite3",
    }
    if url := os.environ.get("DATABASE_URL"):
        try:
            config = dict(dj_database_url.parse(url))
        except ValueError:
            config = {"ENGINE": ""}
    if config["ENGINE"].endswith("sqlite3"):
        config["OPTIONS"] = {
            # The default mode can fail at once with "locked"; NORMAL can lose commits.
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        }
    elif config["ENGINE"].endswith("postgresql"):
        config.setdefault("OPTIONS", {}).setdefault("connect_timeout", 5)
    else:
        raise ImproperlyConfigured("DATABASE_URL must look like postgres://user:password@host/name")
    return config | {"CONN_MAX_AGE": None, "CONN_HEALTH_CHECKS": True}


def redis_url() -> str:
    url = os.environ.get("REDIS_URL", "")
    if url and not url.startswith(("redis://", "rediss://")):
        raise ImproperlyConfigured("REDIS_URL must look like redis://host:6379/0")
    return url


def time_zone() -> str:
    if name := os.environ.get("SECRETCODE_TIME_ZONE"):
        try:
            return ZoneInfo(name).key
        except (KeyError, ValueError, OSError):
            raise ImproperlyConfigured(
                f"SECRETCODE_TIME_ZONE is {name!r}, but must be a name like Europe/Berlin"
            ) from None
    try:
        return tzlocal.get_localzone_name() or "UTC"
    except (KeyError, ValueError):
        return "UTC"
