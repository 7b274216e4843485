"""Drawing charts. The same figures give the same bytes, whatever the user's matplotlibrc."""

import io
from collections.abc import Iterator
from contextlib import contextmanager

import matplotlib.style
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from latticebench.presentation import formatting
from latticebench.tables.model import Chart

# Okabe and Ito's colours, which readers with colour blindness can tell apart.
_COLOURS = ["#0072B2", "#E69F00", "#009E73", "#D55E00", "#CC79A7", "#56B4E9"]
_MARKERS = "os^Dv<"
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


def lines(name: str, title: str, points: pd.DataFrame, panels: dict[str, str]) -> Chart:
    """For each column in `panels`, its `curve`s over `multipliers`, dashed where `ours`."""
    curves = list(points["curve"].unique())
    with _figure(len(panels), rows=1) as (figure, all_axes):
        for axes, (column, label) in zip(all_axes, panels.items(), strict=True):
            for (curve, ours), line in points.dropna(subset=column).groupby(
                ["curve", "ours"], sort=False
            ):
                i = curves.index(curve)
                axes.plot(
                    line["multipliers"],
                    line[column],
                    "--" if ours else "-",
                    color=_COLOURS[i],
                    marker=_MARKERS[i],
                    markersize=4,
                    markerfacecolor="white" if ours else _COLOURS[i],
                    linewidth=1.2,
                    label=curve,
                )
            axes.set(xlabel="Multipliers", ylabel=label, xticks=points["multipliers"].unique())
            axes.set_ylim(bottom=0)
        return _finish(name, title, figure)


def speedups(name: str, title: str, panels: dict[str, pd.DataFrame]) -> Chart:
    """Speed-ups, with operations down and implementations across, drawn as relative time."""
    with _figure(len(panels), rows=(len(panels) + 1) // 2) as (figure, all_axes):
        for axes, (label, panel) in zip(all_axes, panels.items(), strict=True):
            width = 0.9 / len(panel.columns)
            for i, column in enumerate(panel.columns):
                offset = (i - (len(panel.columns) - 1) / 2) * width
                places = [x + offset for x in range(len(panel))]
                bars = axes.bar(places, 100 / panel[column], width, color=_COLOURS[i], label=column)
                texts = [formatting.ratio(x, 1) if x > 0 and i else "" for x in panel[column]]
                axes.bar_label(bars, texts, fontsize=6, rotation=90, padding=2)
            axes.set_xticks(range(len(panel)), list(panel.index))
            axes.set(title=label, ylabel="% of portable C", xlim=(-0.55, len(panel) - 0.45))
            axes.margins(y=0.2)
        return _finish(name, title, figure)


@contextmanager
def _figure(panels: int, rows: int) -> Iterator[tuple[Figure, list[Axes]]]:
    with matplotlib.style.context(["default", _STYLE]):
        height = 0.7 + 2.2 * rows
        figure = Figure(figsize=(6.4, height))
        figure.subplots_adjust(
            0.1, 0.85 / height, 0.99, 1 - 0.25 / height, wspace=0.28, hspace=0.35
        )
        yield figure, [figure.add_subplot(rows, 2, i + 1) for i in range(panels)]


def _finish(name: str, title: str, figure: Figure) -> Chart:
    handles, texts = figure.axes[0].get_legend_handles_labels()
    columns = 3 if len(texts) > 4 else len(texts)
    figure.legend(handles, texts, loc="lower center", ncols=columns)
    svg, pdf = io.BytesIO(), io.BytesIO()
    figure.savefig(svg, format="svg", metadata={"Date": None, "Creator": None})
    figure.savefig(
        pdf, format="pdf", metadata=dict.fromkeys(["CreationDate", "Creator", "Producer"])
    )
    return Chart(name, title, svg.getvalue(), pdf.getvalue())
