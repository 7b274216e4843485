"""The two ways in which a command goes wrong."""


class UsageError(Exception):
    """A wrong call, bad input or a missing tool: the command stops with exit status 2."""


class CellError(Exception):
    """One cell failed: that is recorded, the others go on, and the exit status is 1."""

    def __init__(
        self, kind: str, message: str, *, operation: str | None = None, function: str | None = None
    ) -> None:
        super().__init__(message)
        self.kind = kind
        # A file's name in it may not be UTF-8, and a result must be.
        self.message = message.encode(errors="backslashreplace").decode()
        self.operation = operation
        self.function = function

    def __str__(self) -> str:
        during = f" during {self.operation}" if self.operation else ""
        inside = f" in {self.function}" if self.function else ""
        return f"{self.kind}{during}{inside}: {self.message}"


class DoesNotFitError(CellError):
    """The cell needs more RAM or flash than its chip has."""

    def __init__(self, memory: str, needed: int, available: int, reason: str) -> None:
        message = f"needs {needed:,} bytes of {memory} {reason}; the chip has {available:,}"
        super().__init__("does not fit", message)
        self.needed = needed
        self.available = available


class SkippedError(CellError):
    """The cell cannot run on this processor, which is no failure."""

    def __init__(self, message: str) -> None:
        super().__init__("skipped", message)
