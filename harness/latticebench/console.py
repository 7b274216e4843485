"""Messages and progress go to standard error; only results go to standard output."""

from rich.console import Console

messages = Console(stderr=True, markup=False, highlight=False, emoji=False, soft_wrap=True)


def say(text: str) -> None:
    """Tell the user something."""
    messages.print(text)
