"""`compare` on what measure_sides.py left, with the acceptances in the new commits' messages."""

import argparse
import re
from pathlib import Path

import sides
from latticebench.console import exit_with
from latticebench.errors import UsageError
from latticebench.gate.comparison import compare
from latticebench.gate.markdown import render
from latticebench.git import git
from latticebench.presentation.escaping import markdown
from workflow import merge_base, publish

# A job's summary may hold 1 MiB.
_ROWS = 200
_ACCEPTANCE = re.compile(r"^[ \t]*Accept-Regression:[ \t]*(\S.*)$", re.IGNORECASE | re.MULTILINE)


def acceptances(base: str) -> list[str]:
    """Only commits after the base count, so an acceptance ends when it is merged."""
    return _ACCEPTANCE.findall(git("log", "--no-show-signature", "--format=%B", f"{base}..HEAD"))


def main() -> int:
    """Run it in the repository that was measured."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--base", default="", help="as for measure_sides.py")
    parser.add_argument("--limits", default="", help="such as '1%% stack_bytes=0%%'")
    options = parser.parse_args()

    base = merge_base(options.base)
    if base and not sides.listing(options.folder, sides.BASE).exists():
        raise UsageError("the base was not measured: give measure_sides.py the same --base")
    old, new = (sides.load([options.folder], side) for side in (sides.BASE, sides.NEW))
    limits = options.limits.replace(",", " ").split()
    try:
        verdict = compare(old, new, limits, acceptances(base) if base else ())
    except UsageError as error:
        lines = "\n\n".join(map(markdown, str(error).splitlines()))
        how = "A line `Accept-Regression: WORDS` in a commit message stands for `--accept 'WORDS'`."
        publish(f"## latticebench: not compared\n\n{lines}\n\n{how}\n")
        return 2
    against = f"The merge base is {base}." if old else "There is no base to compare with."
    # Code that never worked cannot regress, and would pass for ever.
    works = any(result.figures for result in new)
    lead = "" if works else "**The gate fails: no cell works, so nothing can be judged.**\n\n"
    publish(f"{lead}{render(verdict, _ROWS)}\n{against}\n")
    return int(bool(verdict.regressions) or not works)


if __name__ == "__main__":
    exit_with(main)
