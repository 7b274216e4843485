"""Pydantic's complaints in a user's words."""

from pydantic import ValidationError


def first_fault(error: ValidationError) -> str:
    """The first field at fault, and what is wrong with it."""
    first = error.errors()[0]
    return f"{'.'.join(map(str, first['loc'])) or 'the top level'}: {first['msg']}"
