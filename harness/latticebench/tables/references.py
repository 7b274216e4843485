"""The bibliography: the works of BibTeX files, and the sources of imported rows."""

import hashlib
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from latticebench.errors import UsageError
from latticebench.presentation import escaping
from latticebench.results.schema import Result


class Reference(NamedTuple):
    """One work, in words and as BibTeX."""

    key: str
    text: str
    bibtex: str


class Bibliography:
    """The works that a report may cite. Several files may hold a work, if they agree on it."""

    def __init__(self, files: Iterable[Path]) -> None:
        self._works: dict[str, Reference] = {}
        for path in files:
            for work in _read(path):
                if self._works.setdefault(work.key, work) != work:
                    raise UsageError(f"{path}: another file has a different entry '{work.key}'")

    def key_of(self, source: str) -> str:
        """The BibTeX key of an imported row's source, which may itself be one of our keys."""
        if source in self._works:
            return source
        return f"source-{hashlib.sha256(source.encode()).hexdigest()[:6]}"

    def references(self, keys: Iterable[str], results: Iterable[Result]) -> list[Reference]:
        """The works that the keys name, each once."""
        works = dict(self._works)
        for source in filter(None, (result.provenance.source for result in results)):
            key = self.key_of(source)
            # BibTeX counts even escaped braces, so a lone one would swallow the file.
            note = escaping.latex(source.replace("{", "(").replace("}", ")"))
            bibtex = f"@misc{{{key},\n  key = {{{key}}},\n  note = {{{note}}},\n}}"
            works.setdefault(key, Reference(key, source, bibtex))
        return [works[key] for key in dict.fromkeys(keys)]


def _read(path: Path) -> Iterator[Reference]:
    """The file has one field on a line, and a blank line between entries."""
    for bibtex in path.read_text("utf-8").strip().split("\n\n"):
        key = bibtex[bibtex.index("{") + 1 : bibtex.index(",")]
        fields = dict(re.findall(r"^  (\w+) = \{(.*)\},$", bibtex, re.MULTILINE))
        fields["author"] = fields.get("author", "").replace(" and ", ", ")
        shown = ("author", "title", "journal", "booktitle", "howpublished", "year")
        text = ". ".join(filter(None, map(fields.get, shown)))
        yield Reference(key, re.sub("[{}]", "", text), bibtex)
