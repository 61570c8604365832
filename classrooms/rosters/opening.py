"""Opens a file as text, sheets or a zip's texts: python -m classrooms.rosters.opening [ENCODING]

It is a program of its own, without Django. So no web process holds its libraries, and a file that
makes one of them crash or run out of memory ends only this process.
"""

import io
import json
import resource
import sys
import zipfile
from contextlib import suppress
from pathlib import PureWindowsPath
from typing import Any

from classrooms.rosters.limits import MOST_BYTES, MOST_MEMORY, MOST_PARTS, MOST_UNPACKED

UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
# Macintosh and 850 are Excel's "CSV (Macintosh)" and "CSV (MS-DOS)". Each further code page makes
# French and Spanish lists be misread, so the teacher picks those.
DETECTED = [*UNICODE, "cp1252", "iso8859-1", "gb18030", "mac-roman", "cp850"]
ZIP, OLD_OFFICE = (b"PK\x03\x04", b"PK\x05\x06"), b"\xd0\xcf\x11\xe0"


def open_file(content: bytes, encoding: str = "") -> dict[str, Any]:
    """Gives `text`, `sheets`, `files` or why it is `refused`, and an `encoding` worth naming."""
    if not content.startswith((*ZIP, OLD_OFFICE)):
        return _text(content, encoding)
    from classrooms.rosters.spreadsheets import open_book

    if content.startswith(OLD_OFFICE):
        return open_book(content, None)
    archive = zipfile.ZipFile(io.BytesIO(content))
    parts = archive.infolist()
    if len(parts) > MOST_PARTS or sum(part.file_size for part in parts) > MOST_UNPACKED:
        return {"refused": "unpacked"}
    if {"xl/workbook.xml", "content.xml"} & set(archive.namelist()):
        return open_book(content, archive)
    files = {
        name: _text(archive.read(part), encoding)
        for part in parts
        if (name := PureWindowsPath(part.filename).name.lower()).endswith(".csv") and name[0] != "."
    }
    if any("refused" in one for one in files.values()):
        return {"refused": "damaged"}
    texts = {name: one["text"] for name, one in files.items()}
    return {"files": texts, "encoding": max((f["encoding"] for f in files.values()), default="")}


def _text(content: bytes, chosen: str) -> dict[str, Any]:
    import chardet

    options: Any = {"max_bytes": MOST_BYTES, "compat_names": False, "prefer_superset": True}
    encoding = chosen or chardet.detect(content, include_encodings=DETECTED, **options)["encoding"]
    if encoding is None:
        return {"refused": "format"}
    named = encoding if chosen or not (encoding in UNICODE or content.isascii()) else ""
    return {"text": content.decode(encoding, errors="replace"), "encoding": named}


if __name__ == "__main__":
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    with suppress(ValueError):  # macOS has no such limit
        resource.setrlimit(resource.RLIMIT_AS, (MOST_MEMORY, MOST_MEMORY))
    opened = json.dumps(open_file(sys.stdin.buffer.read(), *sys.argv[1:]), ensure_ascii=False)
    sys.stdout.buffer.write(opened.encode(errors="replace"))
