"""The shape of the slides' two charts."""

import pandas as pd

from latticebench.tables.charts import COLOURS, canvas, finish
from latticebench.tables.model import Chart

_MARKERS = "os^Dv<"


def lines(name: str, title: str, points: pd.DataFrame, panels: dict[str, str]) -> Chart:
    """For each column in `panels`, its `curve`s over `multipliers`, dashed where `ours`."""
    curves = list(points["curve"].unique())
    with canvas(len(panels), rows=1) as (figure, all_axes):
        for axes, (column, label) in zip(all_axes, panels.items(), strict=True):
            for (curve, ours), line in points.dropna(subset=column).groupby(
                ["curve", "ours"], sort=False
            ):
                i = curves.index(curve)
                axes.plot(
                    line["multipliers"],
                    line[column],
                    "--" if ours else "-",
                    color=COLOURS[i],
                    marker=_MARKERS[i],
                    markersize=4,
                    markerfacecolor="white" if ours else COLOURS[i],
                    linewidth=1.2,
                    label=curve,
                )
            axes.set(xlabel="Multipliers", ylabel=label, xticks=points["multipliers"].unique())
            axes.set_ylim(bottom=0)
        return finish(name, title, figure)
