"""Reads pqm4's benchmarks.csv."""

import re
from collections.abc import Iterator

from latticebench.console import say
from latticebench.errors import UsageError
from latticebench.exchange import pqm4
from latticebench.exchange.drafts import Drafts, ImportOptions, spanning
from latticebench.exchange.sheet import Sheet, at_line
from latticebench.presentation.figures import WHOLE_CELL
from latticebench.results.schema import Figure, Result

_NEEDED = {"target": "--target", "clock_hz": "--clock", "compiler": "--compiler"}
_SIZE_NOTE = "As pqm4 counts it: the scheme's own objects before linking, without hashing."

# Operation, metric, samples and note.
_FigureFields = tuple[str, str, list[float], str | None]


def is_header(fields: list[str]) -> bool:
    """Whether a row is the title of a section."""
    return fields[0] in pqm4.SECTIONS and not any(fields[1:]) and len(fields) > 1


def read(sheet: Sheet, options: ImportOptions) -> list[Result]:
    """The KEMs. A row may be absent from some sections."""
    if missing := [option for name, option in _NEEDED.items() if name not in options.facts]:
        raise UsageError(
            f"pqm4's table records no conditions: give {', '.join(missing)} from its README at"
            " that commit, as in --target stm32f407 --clock 24MHz --compiler 'gcc 10.1.0'"
        )
    drafts, method = Drafts(options, prefix="pqm4-"), options.facts.get("method", "published")
    section, table, headed, seen, signatures = "", "", False, set(), set()
    for line, fields in sheet.rows:
        while not fields[-1]:
            fields.pop()
        with at_line(line):
            if fields[0] in pqm4.SECTIONS:
                section, table = fields[0], ""
                seen.add(section)
            elif fields[0] in (pqm4.KEMS, pqm4.SIGNATURES):
                table, headed = fields[0], False
            elif not table:
                raise UsageError(f"'{pqm4.KEMS}' or '{pqm4.SIGNATURES}' should come first")
            elif not headed:
                if fields != (header := pqm4.header(section, table)):
                    raise UsageError(f"the header should be: {', '.join(header)}")
                headed = True
            elif table == pqm4.SIGNATURES:
                signatures.add(fields[0].partition(" (")[0])
            else:
                if len(fields) != (width := len(pqm4.header(section, table))):
                    raise UsageError(f"the row has {len(fields)} fields, and its header {width}")
                runs = re.fullmatch(r"(.*) \((\d{1,9}) executions\)", fields[0])
                facts = {"scheme": runs[1] if runs else fields[0], "implementation": fields[1]}
                note = pqm4.MEAN_NOTE.format(runs[2]) if runs else None
                names = drafts.operations(facts)
                for operation, metric, samples, remark in _figures(section, names, fields[2:]):
                    figure = Figure(
                        operation=operation,
                        metric=metric,
                        method=method,
                        samples=samples,
                        note=remark or note,
                    )
                    drafts.add(f"line {line}", facts, figure)
    if absent := [name for name in pqm4.SECTIONS if name not in seen]:
        say(f"The file may be cut short: it has no {', '.join(absent)}")
    if signatures:
        say(f"Left out: {len(signatures)} signature schemes")
    return drafts.results()


def _figures(section: str, operations: list[str], fields: list[str]) -> Iterator[_FigureFields]:
    values = [_number(text, percent=section == pqm4.HASHING) for text in fields]
    if section == pqm4.SIZE:
        text, data, bss, total = values
        if text + data + bss != total:
            raise UsageError(f"the sections add up to {text + data + bss}, and not to {total}")
        yield WHOLE_CELL, "scheme_flash_bytes", [text + data], _SIZE_NOTE
        yield WHOLE_CELL, "static_ram_bytes", [data + bss], _SIZE_NOTE
        return
    for i, operation in enumerate(operations):
        if section == pqm4.SPEED:
            yield operation, "cycles", spanning(*values[3 * i : 3 * i + 3]), None
        else:
            metric = "stack_bytes" if section == pqm4.MEMORY else pqm4.HASHING_METRIC
            yield operation, metric, [values[i]], None


def _number(text: str, *, percent: bool) -> float:
    if percent and re.fullmatch(r"[0-9]{1,3}([.,][0-9]{1,2})?", text):
        return float(text.replace(",", "."))
    if not percent and re.fullmatch("[0-9]{1,20}", text):
        return int(text)
    kind = "percentage" if percent else "whole number"
    raise UsageError(f"'{text}' is not a plain {kind}; import the file as pqm4 wrote it")
