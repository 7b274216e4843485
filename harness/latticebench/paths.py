"""Where the project's files are, and where what it makes goes."""

import os
from pathlib import Path

PACKAGE = Path(__file__).resolve().parent
INSTALLED = (PACKAGE / "project").is_dir()

# Read-only: the checkout, or its copy inside an installed package.
PROJECT = PACKAGE / "project" if INSTALLED else PACKAGE.parents[1]
IMPLS = PROJECT / "impls"
FIRMWARE = PROJECT / "harness" / "firmware"
METERS = PROJECT / "harness" / "meters"
PLATFORM = PROJECT / "harness" / "platform"
BASELINE = PROJECT / "results"
TEMPLATES = PROJECT / "reports" / "templates"

# Builds and caches, all safe to delete.
_DEFAULT_WORK = Path.cwd() / ".latticebench" if INSTALLED else PROJECT / ".pio"
WORK = Path(os.environ.get("LATTICEBENCH_WORK") or _DEFAULT_WORK).resolve()

# Results and reports when there is no `--out`.
OUT = Path.cwd() / "out" if INSTALLED else PROJECT / "out"
