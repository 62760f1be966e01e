"""The report's charts, as SVG whose words stay text."""

import io
import warnings
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from math import nan

from markupsafe import Markup
from matplotlib import style, ticker
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure
from matplotlib.transforms import Bbox

from ghnet.network.rows import Tie
from ghnet.publish.markup import without_controls
from ghnet.publish.plots.sheet import BLUE, GREY, ORANGE, STYLE
from ghnet.publish.plots.waves import force_layout
from ghnet.publish.report.changes import ReportPeriod

Values = Sequence[float | None]

_TEXT = "#3d434b"
_SVG = {
    **{"svg.fonttype": "none", "svg.hashsalt": "ghnet", "font.family": "sans-serif", "font.sans-serif": "DejaVu Sans"},
    **{"font.size": 8, "axes.spines.left": False, "xtick.color": _TEXT, "ytick.color": _TEXT, "ytick.major.size": 0},
}
_MOST_TICKS = 4
_TIMES = {1 / 60: "1 min", 1 / 6: "10 min", 1: "1 h", 6: "6 h", 24: "1 day", 168: "1 wk", 730: "1 mo", 8766: "1 yr"}
_TIMES[175_320] = "20 yr"


@contextmanager
def _drawing(width: float, height: float, area: tuple[float, float, float, float]) -> Iterator[Axes]:
    # The browser has fonts for the letters that matplotlib's lacks.
    with style.context(["default", STYLE, _SVG]), warnings.catch_warnings(action="ignore", category=UserWarning):
        yield Figure((width, height)).add_axes(area)


def _svg(axes: Axes) -> Markup:
    text = io.StringIO()
    assert isinstance(axes.figure, Figure)
    metadata = dict.fromkeys(["Creator", "Date", "Format", "Type"])
    axes.figure.savefig(text, format="svg", transparent=True, metadata=metadata)
    return Markup(text.getvalue()[text.getvalue().index("<svg") :])


def draw_series(periods: Sequence[ReportPeriod], series: Mapping[str, Values], unit: str) -> Markup:
    """A gap is a grey band, and a period that is partly loaded is a hollow dot that no line reaches."""
    with _drawing(4.4, 1.85, (0.11, 0.14, 0.85, 0.74)) as axes:
        known = [value for values in series.values() for value in values if value is not None]
        steps = _time_steps(known) if unit == "hours" else _steps(max(known), unit == "share")
        for (label, values), colour in zip(series.items(), (BLUE, ORANGE), strict=False):
            for is_whole in True, False:
                drawn = [
                    nan if value is None or bool(period.doubt) == is_whole else max(value, min(steps))
                    for value, period in zip(values, periods, strict=True)
                ]
                look = {"label": label, "lw": 1.5} if is_whole else {"lw": 0, "markerfacecolor": "white"}
                size = 3.5 if len(periods) < 40 or not is_whole else 1.5
                axes.plot(drawn, color=colour, marker="o", markersize=size, clip_on=False, **look)  # type: ignore[arg-type]
        if gaps := [(at - 0.5, 1) for at, period in enumerate(periods) if period.is_gap]:
            across = axes.get_xaxis_transform()
            axes.broken_barh(gaps, (0, 1), transform=across, color="#e4e6ea", lw=0, label="gap", gid="gaps")
        ticks = range(len(periods))[:: -((len(periods) - 1) // _MOST_TICKS + 1)]
        axes.set_xticks(ticks, [_short(periods[at].name) for at in ticks])
        margin = max(0.5, len(periods) * 0.06)
        # A few long waits would flatten all the others.
        axes.set_yscale("log" if unit == "hours" else "linear")
        axes.set(xlim=(-margin / 2 - 0.25, len(periods) - 1 + margin), ylim=(min(steps), max(steps)))
        axes.set_yticks([*steps], [*steps.values()])
        axes.minorticks_off()
        axes.grid(axis="y", color="#e4e6ea", linewidth=0.6)
        axes.set_axisbelow(True)
        if len(series) > 1 or gaps:
            axes.legend(loc="lower right", bbox_to_anchor=(1, 0.96), ncols=3, borderaxespad=0, handlelength=1.2)
        return _svg(axes)


def _steps(highest: float, is_share: bool) -> dict[float, str]:
    top = (100 * highest if is_share else highest) or 10
    steps = ticker.MaxNLocator(4, integer=True, steps=[1, 2, 5, 10]).tick_values(0, top)
    if is_share:
        return {step / 100: f"{step:g}%" for step in steps if 0 <= step <= 100}
    return {step: f"{step:,.0f}" for step in steps if step >= 0}


def _time_steps(hours: Sequence[float]) -> dict[float, str]:
    """Those that enclose the values, and at least two."""
    steps = list(_TIMES)
    first = min(max(bisect_right(steps, min(hours)) - 1, 0), len(steps) - 2)
    return {step: _TIMES[step] for step in steps[first : max(bisect_left(steps, max(hours)), first + 1) + 1]}


def _short(name: str) -> str:
    first, _, rest = name.removeprefix("the week of ").partition(" ")
    return f"{first[:3]} {rest}" if rest else first


def draw_network(ties: Sequence[Tie], labels: Mapping[str, str]) -> Markup:
    """Everyone is drawn alike. A name goes where it covers no other, and is left out if there is no such place."""
    places = force_layout(ties)
    with _drawing(4.4, 4.2, (0, 0, 1, 1)) as axes:
        axes.set(xlim=(-1.3, 1.3), ylim=(-1.12, 1.12))
        axes.set_axis_off()
        heaviest = max(tie.weight for tie in ties)
        widths = [0.5 + 2.5 * (tie.weight / heaviest) ** 0.7 for tie in ties]
        lines = [(places[tie.source], places[tie.target]) for tie in ties]
        axes.add_collection(LineCollection(lines, linewidths=widths, colors=GREY, alpha=0.45, zorder=1))
        axes.scatter(*zip(*places.values(), strict=True), s=26, color=BLUE, edgecolors="white", linewidths=0.6)  # type: ignore[misc]
        taken = [Bbox([point - 3, point + 3]) for point in axes.transData.transform([*places.values()])]
        for key, (x, y) in places.items():
            for across, up in (0, 1), (0, -1), (1, 0), (-1, 0):
                name = axes.annotate(
                    without_controls(labels[key])[:22],
                    (x, y),
                    xytext=(4.5 * across, 4 * up),
                    textcoords="offset points",
                    ha=("center", "left", "right")[across],
                    va=("center", "bottom", "top")[up],
                    fontsize=7,
                    color="#1b1f24",
                )
                if not (box := name.get_window_extent()).count_overlaps(taken):
                    taken.append(box)
                    break
                name.remove()
        return _svg(axes)
