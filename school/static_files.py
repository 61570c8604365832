from typing import Any

from whitenoise.storage import CompressedManifestStaticFilesStorage


class Storage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    """Remembers each address: a page asks for dozens, and they never change while the site runs."""

    def __init__(self) -> None:
        super().__init__()
        self._addresses: dict[str, str] = {}

    def url(self, name: str, force: bool = False) -> str:
        if name not in self._addresses:
            self._addresses[name] = super().url(name, force)
        return self._addresses[name]

    def create_compressor(self, **how: Any) -> Any:
        """Brotli, if it happens to be installed, would add seconds to every start."""
        return super().create_compressor(**how, use_brotli=False)
