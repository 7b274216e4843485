"""`doctor`."""

import typer

from latticebench.catalog.doctor import examine


def command() -> None:
    """Say which tools this machine has, and which it lacks. Nothing is installed."""
    text, complete = examine()
    print(text)
    raise typer.Exit(0 if complete else 2)
