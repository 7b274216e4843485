"""Which processors a folder's sources are written for."""

import re
from pathlib import Path

from latticebench.catalog.recipe import SUFFIXES
from latticebench.catalog.targets import Target, targets

X86 = r"\b\w+intrin\.h|%[xy]mm\d|%r[abcd]x|%r[sd]i"
# Enough of a file to tell.
_SAMPLE_BYTES = 2**18


def _unconditional(text: str) -> str:
    """Without comments, and without what depends on a compiler's own macro such as __arm__."""
    kept, guarded = [], [False]
    for line in re.sub(r"/\*.*?(\*/|\Z)|//[^\n]*", " ", text, flags=re.DOTALL).splitlines():
        if directive := re.match(r"\s*#\s*(if|elif|else|endif)", line):
            on_processor = bool(re.search(r"\b_[_A-Z]\w+", line)) and not re.search(r"_H_*\b", line)
            if directive[1] == "if":
                guarded.append(guarded[-1] or on_processor)
            elif directive[1] == "elif":
                guarded[-1] |= on_processor
            elif directive[1] == "else":
                guarded[-1] = len(guarded) > 1
            elif len(guarded) > 1:
                guarded.pop()
        elif not guarded[-1]:
            kept.append(line)
    return "\n".join(kept)


def _telling_text(path: Path) -> str:
    """All of an assembly file; of C, only its includes and inline assembly."""
    with path.open(errors="replace") as file:
        text = _unconditional(file.read(_SAMPLE_BYTES))
    if path.suffix in (".c", ".h"):
        return "\n".join(re.findall(r"#\s*include.*|\b_*asm_*\b[^:]{0,2000}", text))
    return text


def suited_targets(folder: Path) -> list[Target]:
    """The targets whose core's `dialect` the sources use; for portable code, every processor."""
    files = [p for p in folder.iterdir() if p.suffix in (*SUFFIXES, ".h", ".i", ".inc")]
    text = "\n".join(_telling_text(path) for path in files if path.is_file())
    processors = [target for target in targets().values() if "c" in target.features]
    votes = {
        t.name: len(re.findall(t.core.dialect, text, re.IGNORECASE)) if t.core.dialect else 0
        for t in processors
    }
    if len(re.findall(X86, text)) > max(votes.values()):
        return []
    return [target for target in processors if votes[target.name] == max(votes.values())]
