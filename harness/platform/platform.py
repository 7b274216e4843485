"""The platform downloads nothing: compilers come from PATH, and SCons from the Python package."""

import sys
from pathlib import Path

from platformio.package.manager.core import get_core_package_dir
from platformio.package.meta import PackageSpec
from platformio.public import PlatformBase

HERE = Path(__file__).resolve().parent


class LatticebenchPlatform(PlatformBase):  # type: ignore[misc]
    """PlatformIO finds this class by its name."""

    def configure_project_packages(self, env: str, targets: list[str] | None = None) -> None:
        """Core downloads `tool-scons` unless a package of that name is there, so install ours."""
        if not get_core_package_dir("tool-scons", auto_install=False):
            uri = f"file://{HERE / 'tool-scons'}"
            self.pm.install(PackageSpec(owner="platformio", name="tool-scons", uri=uri))
        super().configure_project_packages(env, targets)


# The builder uses the package of this checkout, whatever else is installed.
if (HERE.parent / "latticebench").is_dir():
    sys.path.insert(0, str(HERE.parent))
