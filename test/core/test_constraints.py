"""The versions that `./bench` installs."""

from importlib.metadata import metadata

from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet

from latticebench.paths import PROJECT

OLDEST_PYTHON = "3.11.0"


def test_each_installs_under_the_oldest_python():
    """A package may ask for a later patch release than Debian 12's, which is 3.11.2."""
    lines = (PROJECT / "constraints.txt").read_text().splitlines()
    names = [Requirement(line).name for line in lines if not line.startswith("#")]
    needs = {name: SpecifierSet(metadata(name).get("Requires-Python", "")) for name in names}
    assert [name for name in names if OLDEST_PYTHON not in needs[name]] == []
