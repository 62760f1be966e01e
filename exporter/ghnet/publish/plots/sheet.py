"""What the sheets share."""

import io
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import date

from matplotlib import dates, style, ticker
from matplotlib.axes import Axes
from matplotlib.figure import Figure

# Told apart with any kind of colour blindness.
BLUE, ORANGE, GREEN, PINK, GREY = "#0072b2", "#d55e00", "#009e73", "#cc79a7", "#8a8f98"

STYLE = {
    "axes.edgecolor": GREY,
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.titlelocation": "left",
    "axes.titlesize": 10,
    "figure.constrained_layout.h_pad": 0.08,
    "figure.constrained_layout.w_pad": 0.08,
    "font.size": 9,
    "legend.frameon": False,
    "text.parse_math": False,
}


@contextmanager
def sheet(title: str, width: float, height: float) -> Iterator[Figure]:
    """The user's own matplotlib settings are set aside, so that an export is the same for everyone."""
    with style.context(["default", STYLE]):
        figure = Figure((width, height), dpi=110, layout="constrained")
        figure.suptitle(title, x=0.01, horizontalalignment="left", fontsize=14, fontweight="bold")
        yield figure


def png(figure: Figure) -> bytes:
    data = io.BytesIO()
    figure.savefig(data, format="png", metadata={"Software": None})
    return data.getvalue()


def draw_lines(axes: Axes, title: str, days: Sequence[date], lines: Mapping[str, Sequence[float | None]]) -> None:
    """A missing value breaks the line."""
    at = dates.date2num(days)  # type: ignore[no-untyped-call]
    for (label, values), colour in zip(lines.items(), (BLUE, ORANGE, GREEN, PINK), strict=False):
        known = [float("nan") if value is None else value for value in values]
        axes.plot(
            at, known, color=colour, label=label, marker="o", markersize=3 if len(days) < 80 else 1, clip_on=False
        )
    margin = max((at[-1] - at[0]) * 0.03, 1 if len(days) > 1 else 15)
    most = max((value for values in lines.values() for value in values if value), default=1)
    axes.set(title=title, xlim=(at[0] - margin, at[-1] + margin), ylim=(0, most * (1.3 if len(lines) > 1 else 1.1)))
    axes.yaxis.set_major_locator(ticker.MaxNLocator(5, integer=most > 1 or isinstance(most, int)))
    locator = dates.AutoDateLocator(minticks=2, maxticks=7)  # type: ignore[no-untyped-call]
    axes.xaxis.set_major_locator(locator)
    axes.xaxis.set_major_formatter(dates.ConciseDateFormatter(locator))  # type: ignore[no-untyped-call]
    if len(lines) > 1:
        axes.legend(loc="upper left", ncols=len(lines), columnspacing=1, handlelength=1.2)
    if all(value is None for values in lines.values() for value in values):
        axes.text(0.5, 0.75, "unknown", color=GREY, horizontalalignment="center", transform=axes.transAxes)


def draw_shares(axes: Axes, title: str, days: Sequence[date], shares: Sequence[float | None], least: float) -> None:
    """Values from 0 to 1, with a dashed line at the least that is good enough."""
    draw_lines(axes, title, days, {"": shares})
    axes.set(ylim=(0, 1.05), yticks=sorted({0, least, 1}))
    axes.axhline(least, color=GREY, linestyle="--", linewidth=0.8)
