"""A CSV file's rows, whichever spreadsheet or editor saved it."""

import csv
import io
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import product
from pathlib import Path
from typing import NamedTuple

from charset_normalizer import from_bytes

from latticebench.console import say
from latticebench.errors import UsageError
from latticebench.presentation.escaping import one_line

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_32", "cp1252"]
_DELIMITERS = ",;\t|"
HEADER_WITHIN = 100
# Headings may have line breaks in them.
_HEADER_LINES = 30
_LONGEST_LINE = 20_000
_WORKBOOKS = (b"PK\3\4", b"\xd0\xcf\x11\xe0")


class Row(NamedTuple):
    """The line on which a row starts, and its fields without surrounding blanks."""

    line: int
    fields: list[str]


class Sheet(NamedTuple):
    """The rows that are not blank, from the header on."""

    delimiter: str
    rows: list[Row]


@contextmanager
def at_line(line: int) -> Iterator[None]:
    """Put the line before the message of an error."""
    try:
        yield
    except UsageError as error:
        raise UsageError(f"line {line}: {error}") from error


def decode(content: bytes, path: Path) -> str:
    """Unicode or, as Excel saves plain CSV, Windows-1252."""
    if content.startswith(_WORKBOOKS):
        raise UsageError("it is a workbook or an archive: save the sheet as CSV")
    found = from_bytes(content, cp_isolation=_ENCODINGS, threshold=1, language_threshold=1).best()
    if found is None or "\0" in str(found):
        raise UsageError("it is not text: save it as CSV in UTF-8")
    if found.encoding == "cp1252" and not content.isascii():
        say(one_line(f"{path} was read as Windows-1252; if names look wrong, save it as UTF-8"))
    return str(found)


def find(text: str, is_header: Callable[[list[str]], bool]) -> Sheet | None:
    """The delimiter is the one under which the first header appears. What stands above the header
    need not be CSV."""
    lines = io.StringIO(text, newline=None).readlines()
    for number, line in enumerate(lines, 1):
        if len(line) > _LONGEST_LINE:
            raise UsageError(f"line {number} is past the limit of {_LONGEST_LINE:,} characters")
    for start, delimiter in product(range(HEADER_WITHIN), _DELIMITERS):
        with suppress(UsageError):
            row = next(_rows(lines[start : start + _HEADER_LINES], delimiter, 1), None)
            if row and row.line == 1 and is_header(row.fields):
                break
    else:
        return None
    return Sheet(delimiter, list(_rows(lines[start:], delimiter, start + 1)))


def _rows(lines: list[str], delimiter: str, first: int) -> Iterator[Row]:
    # Blanks at the end of a line would be a fault after a closing quote.
    trimmed = (line.rstrip(" \n") + "\n" for line in lines)
    reader = csv.reader(trimmed, delimiter=delimiter, skipinitialspace=True, strict=True)
    line = first
    try:
        for fields in reader:
            if any(texts := [_text(field) for field in fields]):
                yield Row(line, texts)
            line = first + reader.line_num
    except csv.Error as error:
        raise UsageError(
            f"line {line}: a quotation mark is not closed, or text follows it ({error})"
        ) from error


def _text(field: str) -> str:
    """Without the two marks by which a spreadsheet is options that a field is text."""
    field = " ".join(field.replace("\N{ZERO WIDTH SPACE}", "").replace("\ufeff", "").split())
    if field.startswith('="') and field.endswith('"'):
        return field[2:-1]
    return field[1:] if field.startswith(("'=", "'+", "'-", "'@")) else field
