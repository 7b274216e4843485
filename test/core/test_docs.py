"""The manual: its commands run, and its links lead somewhere."""

import os
import re
import subprocess

import pytest

from latticebench.build.platformio import pio_environment
from latticebench.paths import PROJECT

PAGES = [PROJECT / "README.md", *sorted((PROJECT / "docs").glob("*.md"))]
# The README's commands are these tests and ci/fresh_machines.sh.
SLOW = ("arm64", "fpga", "paper-armed-frodo", "paper-avr", "platformio", "streaming", "trivium")
WITH_COMMANDS = [
    pytest.param(page, id=page.name, marks=[pytest.mark.exhaustive] * (page.stem in SLOW))
    for page in PAGES[1:]
    if "```sh\n" in page.read_text()
]


def run_blocks(text, folder):
    """In a folder of links to the checkout's files, with an `out` of its own."""
    for entry in PROJECT.iterdir():
        if entry.name != "out":
            (folder / entry.name).symlink_to(entry)
    script = "\n".join(re.findall(r"```sh\n(.*?)```", text, re.DOTALL))
    # PlatformIO wipes a build folder that it does not know, so it must not get the harness's.
    own = {"PLATFORMIO_BUILD_DIR": str(folder / "build")} if "bin/pio" in script else {}
    script = script.replace("bin/pio run", f"bin/pio run -d '{PROJECT}'")
    script = script.replace("bin/pio test", f"bin/pio test -d '{PROJECT}'")
    environment = (pio_environment() if own else os.environ) | own
    command = ["bash", "-eo", "pipefail", "-c", script]
    return subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)


@pytest.mark.parametrize("page", WITH_COMMANDS)
def test_every_command_shown_works(page, tmp_path):
    done = run_blocks(page.read_text(), tmp_path)
    assert done.returncode == 0, done.stdout[-2000:] + done.stderr[-2000:]


def test_a_wrong_command_would_be_noticed(tmp_path):
    assert run_blocks("```sh\n./bench lsit\ntrue\n```", tmp_path).returncode == 2


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / name if name else page
        assert target.exists(), name
        assert not anchor or anchor in anchors(target), f"{name}#{anchor}"


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text()
    assert [page.name for page in PAGES[1:] if f"docs/{page.name}" not in readme] == []
