"""Take the README's picture of the dashboard: screenshot.py [REPORT [PICTURE]]."""

from pathlib import Path
from typing import Annotated

import typer

from browser import chromium
from latticebench.paths import PROJECT


def main(
    report: Annotated[Path, typer.Argument(exists=True)] = PROJECT / "reports",
    picture: Annotated[Path, typer.Argument()] = PROJECT / "docs" / "dashboard.png",
) -> None:
    """Write a picture of a report's first screen."""
    with chromium() as browser:
        page = browser.new_page(viewport={"width": 1440, "height": 940})
        page.goto((report / "index.html").resolve().as_uri())
        page.wait_for_selector("#cells tbody tr")
        page.screenshot(path=picture)
    print(picture)


if __name__ == "__main__":
    typer.run(main)
