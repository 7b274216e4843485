"""Unity, the C test framework."""

import platform
from pathlib import Path

from latticebench.paths import WORK
from latticebench.toolbox.unpack import unpacked


def unity_folder() -> Path:
    """The folder of unity.c. Debian has it only inside `cmock`, from Debian 13 on; other systems
    get it from PlatformIO's registry."""
    if platform.freedesktop_os_release()["ID"] == "debian":
        return unpacked(["cmock"], release="trixie") / "usr/share/cmock/vendor/unity/src"
    from platformio.package.manager.library import LibraryPackageManager

    package = LibraryPackageManager(str(WORK / "lib")).install("throwtheswitch/Unity@^2.6.1")
    return Path(package.path) / "src"
