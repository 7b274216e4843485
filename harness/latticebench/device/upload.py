"""Flashing a real board."""

import shutil
import subprocess
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from latticebench.build.image import Image
from latticebench.catalog.targets import Target
from latticebench.errors import CellError, UsageError
from latticebench.processes import run_child
from latticebench.toolbox.tools import ensure

SECONDS = 120


def program(
    target: Target, image: Image, protocol: str, port: str | None, flags: Sequence[str] = ()
) -> None:
    """Write an image to the chip. `flags` go before the programmer's own arguments."""
    if not target.programmer:
        raise UsageError(f"the board file of {target.name} names no programmer")
    ensure([target.programmer.tool])
    tool, *arguments = (
        word.replace("{protocol}", protocol).replace("{port}", port or "usb")
        for word in target.programmer.command
    )
    with TemporaryDirectory(prefix="latticebench-") as folder:
        for path, name in image.files():
            shutil.copy(path, Path(folder, name))
        try:
            done = run_child([tool, *flags, *arguments], SECONDS, cwd=folder)
        except subprocess.TimeoutExpired as error:
            raise CellError("upload error", f"{tool} took over {SECONDS} s") from error
    if done.returncode != 0:
        said = (done.stdout + done.stderr).decode(errors="replace")
        raise CellError("upload error", f"{tool}: {said[-2000:].strip()}")
