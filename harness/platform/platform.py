"""The platform downloads nothing: compilers come from PATH, and SCons from the Python package."""

import os
import shutil
import sys
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from platformio.exception import UserSideException
from platformio.package.manager.core import get_core_package_dir
from platformio.package.meta import PackageSpec
from platformio.public import PlatformBase

HERE = Path(__file__).resolve().parent


class LatticebenchPlatform(PlatformBase):  # type: ignore[misc]
    """PlatformIO finds this class by its name."""

    def configure_project_packages(self, env: str, targets: list[str] | None = None) -> None:
        """Runs before anything is built, in PlatformIO's own process."""
        if not (find_spec("latticebench") and find_spec("SCons")):
            raise UserSideException(
                "This platform needs the `pio` that was installed with latticebench:"
                " .venv/bin/pio in a checkout"
            )
        if not os.environ.get("LATTICEBENCH_WORK"):
            os.environ["LATTICEBENCH_WORK"] = self.config.get("platformio", "workspace_dir")
        if not get_core_package_dir("tool-scons", auto_install=False):
            self._install_scons()
        super().configure_project_packages(env, targets)

    def _install_scons(self) -> None:
        """Core downloads `tool-scons` unless a package of that name is there. Ours is a whole copy,
        since the user's other projects may share the folder of packages."""
        import SCons

        with TemporaryDirectory() as folder:
            for file in (HERE / "tool-scons").glob("*.*"):
                shutil.copyfile(file, Path(folder, file.name))
            shutil.copytree(SCons.__path__[0], Path(folder, "SCons"))
            uri = f"file://{folder}"
            self.pm.install(PackageSpec(owner="platformio", name="tool-scons", uri=uri))


# The builder uses the package of this checkout, whatever else is installed.
if (HERE.parent / "latticebench").is_dir():
    sys.path.insert(0, str(HERE.parent))
