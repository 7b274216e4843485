"""Flashing a real board."""

import subprocess
from pathlib import Path

from latticebench.catalog.targets import Target
from latticebench.errors import CellError, UsageError
from latticebench.toolbox.tools import ensure

SECONDS = 120


def program(target: Target, folder: Path, protocol: str, port: str | None) -> None:
    """Write the image.bin of a folder to the chip."""
    if not target.programmer:
        raise UsageError(f"{target.name} has no programmer: its upload_protocol is `emulator`")
    ensure([target.programmer.tool])
    command = [w.format(protocol=protocol, port=port or "usb") for w in target.programmer.command]
    try:
        done = subprocess.run(
            command, cwd=folder, capture_output=True, text=True, errors="replace", timeout=SECONDS
        )
    except subprocess.TimeoutExpired as error:
        raise CellError("upload error", f"{command[0]} took over {SECONDS} s") from error
    if done.returncode != 0:
        raise CellError(
            "upload error", f"{command[0]}: {(done.stdout + done.stderr)[-2000:].strip()}"
        )
