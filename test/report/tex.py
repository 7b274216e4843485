"""A real TeX, installed when it is first needed."""

import re
import subprocess

from latticebench.toolbox.tools import Tool, ensure

TOOLS = [
    Tool("texlive-latex-base", "pdflatex"),
    Tool("texlive-latex-recommended", "thumbpdf"),
    Tool("poppler-utils", "pdftotext"),
]


def run(where, *command):
    ensure(TOOLS)
    done = subprocess.run(command, cwd=where, capture_output=True, text=True, errors="replace")
    assert done.returncode == 0, done.stdout[-2000:]
    return done.stdout


def compile_once(where, name):
    """What overflowed, or was left undefined."""
    log = run(where, "pdflatex", "-interaction=nonstopmode", "-halt-on-error", name)
    return re.findall(r"Overfull.*|Float too large.*|There were undefined.*", log)


def compile_with_references(where, name):
    compile_once(where, name)
    run(where, "bibtex", name)
    compile_once(where, name)
    return compile_once(where, name)


def text_of(pdf):
    return run(pdf.parent, "pdftotext", "-layout", pdf.name, "-")
