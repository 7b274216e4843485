"""Debian packages that are unpacked, not installed: another release's, or another processor's.

apt runs on a private state, without root. Adding a newer release to the system's own sources
would replace its C library.
"""

import shutil
import subprocess
import tempfile
from collections.abc import Sequence
from pathlib import Path

from latticebench.console import say
from latticebench.errors import UsageError
from latticebench.files import locked
from latticebench.paths import WORK


def _output(command: Sequence[str], cwd: Path) -> str:
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    if done.returncode != 0:
        raise UsageError(f"{command[0]} failed: {done.stderr.strip()}")
    return done.stdout


def _system_source(cwd: Path) -> tuple[str, str]:
    """The mirror and release that the system takes Debian's main archive from."""
    ask = ["apt-get", "indextargets", "--no-release-info", "--format", "$(REPO_URI) $(RELEASE)"]
    for line in _output([*ask, "Component: main"], cwd).splitlines():
        mirror, release = line.split()
        if mirror.rstrip("/").endswith(("/debian", "/debian.list")) and "-" not in release:
            return mirror, release
    raise UsageError("apt has no source for Debian's main archive")


def unpacked(
    packages: Sequence[str], *, release: str | None = None, architecture: str | None = None
) -> Path:
    """The root of a folder that holds the packages' files, fetched the first time."""
    root = WORK / "unpacked" / "-".join(filter(None, [packages[0], release, architecture]))
    with locked(WORK / "unpack.lock"):
        if root.is_dir():
            return root
        if not shutil.which("apt-get"):
            raise UsageError(f"without apt, unpack Debian's {', '.join(packages)} into {root}")
        say(f"Unpacking from Debian into {root}: {' '.join(packages)}")
        with tempfile.TemporaryDirectory() as name:
            state = Path(name)
            mirror, own_release = _system_source(state)
            (state / "sources.list").write_text(f"deb {mirror} {release or own_release} main\n")
            for folder in ("lists/partial", "parts", "root"):
                (state / folder).mkdir(parents=True)
            options = {
                "Dir::Etc::sourcelist": state / "sources.list",
                "Dir::Etc::sourceparts": state / "parts",
                "Dir::State::lists": state / "lists",
                "Dir::State::status": "/dev/null",
                "Dir::Cache": state,
                "Acquire::Languages": "none",
            }
            if architecture:
                options |= {"APT::Architecture": architecture, "APT::Architectures": architecture}
            apt = ["apt-get", "-qq", *(f"-o{key}={value}" for key, value in options.items())]
            _output([*apt, "update"], state)
            _output([*apt, "download", *packages], state)
            for package in state.glob("*.deb"):
                _output(["dpkg-deb", "-x", package.name, "root"], state)
            root.parent.mkdir(exist_ok=True)
            Path(shutil.move(state / "root", root.with_name("partial"))).rename(root)
    return root
