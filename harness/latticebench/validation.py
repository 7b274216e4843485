"""Reading descriptions, with pydantic's complaints in a user's words."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from pydantic import BaseModel, ConfigDict, ValidationError

from latticebench.errors import UsageError


class Record(BaseModel):
    """Immutable, and strict about unknown fields, so that a misspelt or damaged one is noticed."""

    model_config = ConfigDict(frozen=True, extra="forbid")


def first_fault(error: ValidationError) -> str:
    """The first field at fault, and what is wrong with it."""
    first = error.errors()[0]
    return f"{'.'.join(map(str, first['loc'])) or 'the top level'}: {first['msg']}"


@contextmanager
def naming_faults(path: Path) -> Iterator[None]:
    """For parsing and validating a file: a fault is reported with the file's name."""
    try:
        yield
    except ValidationError as error:
        raise UsageError(f"{path}: {first_fault(error)}") from error
    except (ValueError, TypeError) as error:
        raise UsageError(f"{path}: {error}") from error
