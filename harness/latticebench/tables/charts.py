"""The charts' canvas. The same figures give the same bytes, whatever the user's matplotlibrc."""

import io
from collections.abc import Iterator
from contextlib import contextmanager

import matplotlib.style
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from latticebench.tables.model import Chart

# Okabe and Ito's colours, which readers with colour blindness can tell apart.
COLOURS = ["#0072B2", "#E69F00", "#009E73", "#D55E00", "#CC79A7", "#56B4E9"]
_STYLE = {
    "font.size": 8,
    "axes.titlesize": 8,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "legend.frameon": False,
    "svg.hashsalt": "latticebench",
    "pdf.fonttype": 42,
    "pdf.compression": 0,
}


@contextmanager
def canvas(panels: int, rows: int) -> Iterator[tuple[Figure, list[Axes]]]:
    """A figure in the common style, and its panels, two in a row."""
    with matplotlib.style.context(["default", _STYLE]):
        height = 0.7 + 2.2 * rows
        figure = Figure(figsize=(6.4, height))
        figure.subplots_adjust(
            0.1, 0.85 / height, 0.99, 1 - 0.25 / height, wspace=0.28, hspace=0.35
        )
        yield figure, [figure.add_subplot(rows, 2, i + 1) for i in range(panels)]


def finish(name: str, title: str, figure: Figure) -> Chart:
    """The figure with its first panel's legend below. Call it while the canvas is open."""
    handles, texts = figure.axes[0].get_legend_handles_labels()
    columns = 3 if len(texts) > 4 else len(texts)
    figure.legend(handles, texts, loc="lower center", ncols=columns)
    svg, pdf = io.BytesIO(), io.BytesIO()
    figure.savefig(svg, format="svg", metadata={"Date": None, "Creator": None})
    figure.savefig(
        pdf, format="pdf", metadata=dict.fromkeys(["CreationDate", "Creator", "Producer"])
    )
    return Chart(name, title, svg.getvalue(), pdf.getvalue())
