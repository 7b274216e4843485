"""Which of the targets' tools this machine has."""

from latticebench.catalog.targets import targets
from latticebench.paths import PLATFORM
from latticebench.toolbox.tools import version_line


def examine() -> tuple[str, bool]:
    """A line for each tool, and whether the quick selection has all that it needs."""
    lines, complete = [], True
    for target in targets().values():
        lines.append(f"{target.name}: {target.title}")
        optional = [target.programmer.tool] if target.programmer else []
        for tool in dict.fromkeys([*target.tools, *optional]):
            if tool.present():
                state = f"ok       {tool.header or version_line(tool.program)}"
            elif tool in optional:
                state = f"absent   {tool.program}: only a real board needs it"
            elif not target.quick:
                state = f"absent   {tool.header or tool.program}: installed when first needed"
            else:
                state, complete = f"MISSING  {tool.header or tool.program}", False
            lines.append(f"  {tool.package:26}{state}")
    lines.append(f"For platformio.ini: platform = symlink://{PLATFORM}")
    return "\n".join(lines), complete
