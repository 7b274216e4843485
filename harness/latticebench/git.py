"""Asking git."""

import os
import subprocess
from pathlib import Path

from latticebench.errors import UsageError


def git(*arguments: str | Path, index: Path | None = None) -> str:
    """What git prints. With `index`, the repository's own is left alone."""
    done = subprocess.run(
        ["git", *arguments],
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        errors="surrogateescape",
        env=os.environ | ({"GIT_INDEX_FILE": str(index)} if index else {}),
    )
    if done.returncode:
        raise UsageError(f"git failed: {done.stderr.strip() or ' '.join(map(str, arguments))}")
    return done.stdout.removesuffix("\n")
