"""The bibliography: results/published/references.bib, and the sources of imported rows."""

import hashlib
import re
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from latticebench.presentation import escaping
from latticebench.tables.published import FOLDER
from latticebench.results.schema import Result


class Reference(NamedTuple):
    """One work, in words and as BibTeX."""

    key: str
    text: str
    bibtex: str


def key_of(source: str) -> str:
    """The BibTeX key of an imported row's source, which may itself be one of our keys."""
    if source in _known():
        return source
    return f"source-{hashlib.sha256(source.encode()).hexdigest()[:6]}"


def references(keys: Iterable[str], results: Iterable[Result]) -> list[Reference]:
    """The works that the keys name, each once."""
    works = dict(_known())
    for source in filter(None, (result.provenance.source for result in results)):
        key = key_of(source)
        # BibTeX counts even escaped braces, so a lone one would swallow the file.
        note = escaping.latex(source.replace("{", "(").replace("}", ")"))
        bibtex = f"@misc{{{key},\n  key = {{{key}}},\n  note = {{{note}}},\n}}"
        works.setdefault(key, Reference(key, source, bibtex))
    return [works[key] for key in dict.fromkeys(keys)]


@cache
def _known() -> dict[str, Reference]:
    """The file has one field on a line, and a blank line between entries."""
    works = {}
    for bibtex in (FOLDER / "references.bib").read_text("utf-8").strip().split("\n\n"):
        key = bibtex[bibtex.index("{") + 1 : bibtex.index(",")]
        fields = dict(re.findall(r"^  (\w+) = \{(.*)\},$", bibtex, re.MULTILINE))
        fields["author"] = fields.get("author", "").replace(" and ", ", ")
        shown = ("author", "title", "journal", "booktitle", "howpublished", "year")
        text = ". ".join(filter(None, map(fields.get, shown)))
        works[key] = Reference(key, re.sub("[{}]", "", text), bibtex)
    return works
