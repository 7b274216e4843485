"""Users' text, made to stay text in each format. HTML is left to Jinja2's autoescaping."""

import re
import unicodedata

_MARKDOWN = re.compile(r"[\\`*\[\]|~$#!]|(?<![^\W_])_|_(?![^\W_])")
_MARKDOWN_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"})
# What GitHub would turn into a link, a mention or an emoji.
_MARKDOWN_MAGIC = re.compile(r"@(?=\w)|:(?=//|[\w+-]+:)|(?<=www)\.", re.IGNORECASE)

# Control characters, which `one_line` has removed from the text itself.
_NO_LIGATURE, _MAY_BREAK = "\1", "\2"
_LATEX = {
    _NO_LIGATURE: "{}",
    _MAY_BREAK: r"\allowbreak{}",
    **{character: "\\" + character for character in "#$%&_{}"},
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    '"': r"\texttt{\char34}",
    "`": r"\`{}",
    # After a row's end, these would be read as arguments of the line break.
    "[": "{[}",
    "]": "{]}",
    "*": "{*}",
    "\N{MULTIPLICATION SIGN}": r"$\times$",
    "\N{MICRO SIGN}": r"$\mu$",
    "\N{GREEK SMALL LETTER MU}": r"$\mu$",
    "\N{PLUS-MINUS SIGN}": r"$\pm$",
    "\N{MINUS SIGN}": "$-$",
    "\N{DIVISION SIGN}": r"$\div$",
    "\N{EN DASH}": "--",
    "\N{EM DASH}": "---",
    "\N{RIGHT SINGLE QUOTATION MARK}": "'",
    "\N{LEFT SINGLE QUOTATION MARK}": "`",
    "\N{LEFT DOUBLE QUOTATION MARK}": "``",
    "\N{RIGHT DOUBLE QUOTATION MARK}": "''",
    **{c: f"{{\\{name}}}" for c, name in zip("ßøØłŁæÆ", "ss o O l L ae AE".split(), strict=True)},  # noqa: SIM905
}
# Combining marks, and the accent commands that every font encoding has.
_ACCENTS = dict(
    zip(
        "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327",
        "`'^~=u.\"rHvc",
        strict=True,
    )
)


def one_line(text: str) -> str:
    """The text without anything that moves a cursor: white space becomes one blank, and other
    unprintable characters their escapes."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in " ".join(text.split()))


def markdown(text: str) -> str:
    """For a table cell, a heading or the middle of a paragraph, on GitHub or in CommonMark."""
    escaped = _MARKDOWN.sub(r"\\\g<0>", one_line(text)).translate(_MARKDOWN_ENTITIES)
    return _MARKDOWN_MAGIC.sub(r"\g<0>&#8288;", escaped)


def latex(text: str) -> str:
    """ASCII that any engine sets without further packages. A character that TeX's own fonts lack
    is shown by its code point."""
    text = one_line(unicodedata.normalize("NFC", text))
    text = re.sub(r"([-',])(?=\1)", rf"\1{_NO_LIGATURE}", text)
    text = re.sub(r"\S{24}(?=\S{8})", rf"\g<0>{_MAY_BREAK}", text)
    return "".join(map(_latex_character, text))


def _latex_character(character: str) -> str:
    if character in _LATEX or character.isascii():
        return _LATEX.get(character, character)
    parts = unicodedata.normalize("NFD", character)
    base, mark = parts[0], parts[1:]
    if base.isascii() and base.isalpha() and mark in _ACCENTS:
        return f"{{\\{_ACCENTS[mark]}{{{base}}}}}"
    return f"{{[}}U+{ord(character):04X}{{]}}"


def spreadsheet(text: str) -> str:
    """For a CSV field: an apostrophe goes before what a spreadsheet would run as a formula."""
    text = one_line(text)
    return f"'{text}" if text.startswith(("=", "+", "-", "@")) else text
