"""A QEMU that can load the meter."""

import shlex
import subprocess
from functools import cache

from latticebench.errors import UsageError
from latticebench.files import write_atomically
from latticebench.toolbox.unpack import unpacked

# Debian 12's user-mode QEMU, with its libraries other than the C library.
_PACKAGES = """qemu-user libcapstone4 libffi8 libglib2.0-0 libgmp10 libgnutls30 libhogweed6
libidn2-0 libnettle8 libnuma1 libp11-kit0 libpcre2-8-0 libtasn1-6 libunistring2 liburing2"""


@cache
def with_plugins(program: str) -> str:
    """The program on PATH if it loads plugins. From Debian 13 on, the user-mode emulators are
    linked statically and do not, so Debian 12's stands in."""
    if "-plugin" in subprocess.run([program, "-h"], capture_output=True, text=True).stdout:
        return program
    try:
        root = unpacked(_PACKAGES.split(), release="bookworm")
    except UsageError as error:
        raise UsageError(f"this {program} loads no plugins, so it cannot count: {error}") from error
    libraries = ":".join(map(str, root.glob("usr/lib/*-linux-gnu")))
    command = shlex.join(["env", f"LD_LIBRARY_PATH={libraries}", str(root / "usr/bin" / program)])
    write_atomically(root / program, f'#!/bin/sh\nexec {command} "$@"\n', mode=0o755)
    return str(root / program)
