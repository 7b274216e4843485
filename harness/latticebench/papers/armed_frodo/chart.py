"""The shape of Figure 2."""

import pandas as pd

from latticebench.presentation import formatting
from latticebench.tables.charts import COLOURS, canvas, finish
from latticebench.tables.model import Chart


def speedups(name: str, title: str, panels: dict[str, pd.DataFrame]) -> Chart:
    """Speed-ups, with operations down and implementations across, drawn as relative time."""
    with canvas(len(panels), rows=(len(panels) + 1) // 2) as (figure, all_axes):
        for axes, (label, panel) in zip(all_axes, panels.items(), strict=True):
            width = 0.9 / len(panel.columns)
            for i, column in enumerate(panel.columns):
                offset = (i - (len(panel.columns) - 1) / 2) * width
                places = [x + offset for x in range(len(panel))]
                bars = axes.bar(places, 100 / panel[column], width, color=COLOURS[i], label=column)
                texts = [formatting.ratio(x, 1) if x > 0 and i else "" for x in panel[column]]
                axes.bar_label(bars, texts, fontsize=6, rotation=90, padding=2)
            axes.set_xticks(range(len(panel)), list(panel.index))
            axes.set(title=label, ylabel="% of portable C", xlim=(-0.55, len(panel) - 0.45))
            axes.margins(y=0.2)
        return finish(name, title, figure)
