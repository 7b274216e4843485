"""Programs and libraries that come from Debian packages."""

import os
import shlex
import shutil
import subprocess
import sys
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from latticebench.console import say
from latticebench.errors import UsageError
from latticebench.files import locked
from latticebench.paths import WORK
from latticebench.processes import on_all_cores, run_child


class Tool(NamedTuple):
    """A package, known by a program on PATH or by a header that this program can include. A header
    without `.h` is C++."""

    package: str
    program: str
    header: str | None = None

    def present(self) -> bool:
        """Whether this machine has it, from whatever source."""
        if not shutil.which(self.program):
            return False
        if not self.header:
            return True
        probe = [self.program, "-E", "-xc" if self.header.endswith(".h") else "-xc++", "-"]
        source = f"#if !__has_include(<{self.header}>)\n#error\n#endif\n"
        return subprocess.run(probe, input=source, text=True, capture_output=True).returncode == 0


@cache
def version_line(program: str) -> str:
    """The first line of `program --version`."""
    answer = run_child([program, "--version"])
    return os.fsdecode(answer.stdout + answer.stderr).strip().partition("\n")[0]


def is_clang(program: str) -> bool:
    """Whether a compiler is clang, under whatever name."""
    return "clang" in version_line(program)


def _missing(tools: Iterable[Tool]) -> list[Tool]:
    distinct = list(dict.fromkeys(tools))
    with on_all_cores() as pool:
        found = list(pool.map(Tool.present, distinct))
    return [tool for tool, present in zip(distinct, found, strict=True) if not present]


def ensure(tools: Iterable[Tool]) -> None:
    """Install those that are missing, saying so first; where apt cannot, name them."""
    if not (missing := _missing(tools)):
        return
    packages = list(dict.fromkeys(tool.package for tool in missing))
    needs = ", ".join(f"{t.header or t.program} (Debian: {t.package})" for t in missing)
    sudo = [] if os.geteuid() == 0 else ["sudo"]
    if not all(shutil.which(program) for program in [*sudo, "apt-get"]):
        raise UsageError(f"cannot install through apt here; please install: {needs}")
    say(f"Installing with {' '.join([*sudo, 'apt-get'])}: {' '.join(packages)}")
    apt = [*sudo, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
    install = [*apt, "-oDPkg::Lock::Timeout=300", "install", "--no-install-recommends", *packages]
    with locked(WORK / "apt.lock"):
        # One broken source fails the update, and need not stop the installation.
        subprocess.run([*apt, "update"], stdout=sys.stderr)
        done = subprocess.run(install, stdout=subprocess.DEVNULL, stdin=subprocess.DEVNULL)
    if done.returncode != 0 or _missing(missing):
        raise UsageError(f"`{shlex.join(install)}` failed; please install: {needs}")
