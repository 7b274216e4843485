"""Asking git."""

import os
from pathlib import Path

from latticebench.errors import UsageError
from latticebench.processes import run_child


def git(*arguments: str | Path, index: Path | None = None) -> str:
    """What git prints. With `index`, the repository's own is left alone."""
    environment = os.environ | ({"GIT_INDEX_FILE": str(index)} if index else {})
    done = run_child(["git", *arguments], env=environment)
    if done.returncode:
        complaint = done.stderr.decode(errors="replace").strip()
        raise UsageError(f"git failed: {complaint or ' '.join(map(str, arguments))}")
    return done.stdout.decode(errors="surrogateescape").removesuffix("\n")
