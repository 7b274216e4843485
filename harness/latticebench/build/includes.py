"""Which files a source reads, and what is in them."""

import hashlib
import os
import re
from functools import cache
from pathlib import Path

_INCLUDE = re.compile(rb'^[ \t]*(?:#[ \t]*include|\.include|\.incbin)[ \t]*["<]([^">\n]+)', re.M)


class Files:
    """Reads each source file once, for one build."""

    def __init__(self) -> None:
        self.content_hash = cache(self._content_hash)
        self._included = cache(self._read_included)

    @staticmethod
    def _content_hash(path: Path) -> str | None:
        return hashlib.sha256(path.read_bytes()).hexdigest() if path.is_file() else None

    @staticmethod
    def _read_included(path: Path, include: tuple[Path, ...]) -> list[Path]:
        names = map(os.fsdecode, _INCLUDE.findall(path.read_bytes())) if path.is_file() else ()
        places = (folder / name for name in names for folder in (path.parent, *include))
        return [place for place in places if place.is_file()]

    def reached_from(self, source: Path, include: tuple[Path, ...]) -> list[Path]:
        """A source and every file that it may include, whatever the conditionals say."""
        found = {os.path.normpath(source): source}
        pending = [source]
        while pending:
            for path in self._included(pending.pop(), include):
                if (name := os.path.normpath(path)) not in found:
                    found[name] = path
                    pending.append(path)
        return list(found.values())
