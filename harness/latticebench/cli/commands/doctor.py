"""`doctor`."""

import typer

from latticebench.catalog.targets import targets
from latticebench.toolbox.tools import version_line


def command() -> None:
    """Say which tools this machine has, and which it lacks. Nothing is installed."""
    complete = True
    for target in targets().values():
        print(f"{target.name}: {target.title}")
        optional = [target.programmer.tool] if target.programmer else []
        for tool in [*target.tools, *optional]:
            if tool.present():
                state = f"ok       {tool.header or version_line(tool.program)}"
            elif tool in optional:
                state = f"absent   {tool.program}: only a real board needs it"
            elif not target.quick:
                state = f"absent   {tool.header or tool.program}: installed when first needed"
            else:
                state, complete = f"MISSING  {tool.header or tool.program}", False
            print(f"  {tool.package:26}{state}")
    raise typer.Exit(0 if complete else 2)
