"""An export on one sheet: its waves on one shared layout, then size, stability and coverage over time."""

from collections import Counter
from collections.abc import Mapping, Sequence
from heapq import nlargest
from itertools import pairwise
from math import ceil, hypot, log1p, sqrt
from operator import attrgetter

import igraph
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection

from ghnet.compute.seeded_igraph import seeded
from ghnet.network.rows import STABLE_JACCARD, Network, Tie, Turnover, pair_of
from ghnet.network.wave_quality import WaveQuality
from ghnet.network.wave_ties import ties_by_wave
from ghnet.options import RULES
from ghnet.publish.plots.sheet import BLUE, GREY, ORANGE, draw_lines, draw_shares, png, sheet

_MOST_WAVES = 24
_MOST_TIES = 3000
_WIDTH = 12

NodePositions = Mapping[str, Sequence[float]]


def draw_waves(title: str, network: Network, waves: Sequence[tuple[WaveQuality, Turnover]]) -> bytes:
    """Of several rules it draws the first, and `waves` must be that rule's."""
    qualities, turnovers = zip(*waves, strict=True)
    coverages = [quality.coverage for quality in qualities]
    count = min(len(network.waves), _MOST_WAVES)
    shown = {round(step * (len(network.waves) - 1) / max(count - 1, 1)) for step in range(count)}
    drawn = {
        at: nlargest(_MOST_TIES, layers[network.options.ties[0]], attrgetter("weight"))
        for at, layers in enumerate(ties_by_wave(network))
        if at in shown
    }
    places = force_layout([tie for ties in drawn.values() for tie in ties])
    columns = count if count <= 4 else 4 if count <= 8 else 6
    rows, side = ceil(count / columns), min(_WIDTH / columns, 7)
    if network.options.nodes == "both":
        title += ": people in blue, their work in orange"
    if network.options.ties != RULES[:1]:
        title += f": {network.options.ties[0]} ties"
    if count < len(network.waves):
        title += f" ({count} of {len(network.waves):,} waves drawn)"
    with sheet(title, _WIDTH, rows * side * 1.08 + 2.9) as figure:
        grid = figure.add_gridspec(2, height_ratios=[rows * side * 1.08, 2.4])
        above, below = figure.add_subfigure(grid[0]), figure.add_subfigure(grid[1])
        for position, (at, ties) in enumerate(drawn.items(), 1):
            axes = above.add_subplot(rows, columns, position)
            notes = [f"strongest {len(ties):,} ties"] if len(ties) < turnovers[at].ties else []
            notes += filter(None, qualities[at].caveats.split("; "))
            axes.set_title("\n".join([str(network.waves[at]), *notes]), loc="center", fontsize=9)
            _draw_wave(axes, network, ties, places, side)
        size, stability, coverage = below.subplots(1, 3)
        days = [wave.first for wave in network.waves]
        actors = network.options.actors
        # A wave that lacks most hours or authors is a gap in the lines, and so is the step from it.
        known = [None if quality.verdict.is_gap else found for quality, found in waves]
        sizes = {actors: [t.people if t else None for t in known], "ties": [t.ties if t else None for t in known]}
        draw_lines(size, "Size", days, sizes)
        steps = [now.jaccard if before and now else None for before, now in pairwise([None, *known])]
        draw_shares(stability, "Jaccard with the wave before", days, steps, STABLE_JACCARD)
        draw_shares(coverage, "Coverage", days, [found.share for found in coverages], 0.5)
        return png(figure)


def force_layout(ties: Sequence[Tie]) -> NodePositions:
    """Places from -1 to 1 for everyone who is drawn."""
    if not ties:
        return {}
    graph = igraph.Graph.TupleList(sorted(set(map(pair_of, ties))))
    with seeded(0):
        layout = graph.layout_fruchterman_reingold(grid=graph.vcount() > 3000)
    # The force layout crowds the core, where most ties are, so the middle is magnified.
    layout.center()
    layout.transform(lambda place: [value / (hypot(*place) or 1) ** 0.35 for value in place])
    layout.fit_into((-1, -1, 1, 1), keep_aspect_ratio=False)
    return dict(zip(graph.vs["name"], layout.coords, strict=True))


def _draw_wave(axes: Axes, network: Network, ties: Sequence[Tie], places: NodePositions, side: float) -> None:
    axes.set(xlim=(-1.08, 1.08), ylim=(-1.08, 1.08), aspect="equal")
    axes.set_axis_off()
    scale = side / 2 * min(1, sqrt(150 / max(len(places), 1)))
    widths = [0.5 if network.options.unweighted else 0.55 * log1p(tie.weight) for tie in ties]
    lines = [(places[tie.source], places[tie.target]) for tie in ties]
    axes.add_collection(LineCollection(lines, linewidths=widths, colors=GREY, alpha=0.55, zorder=2))
    degrees = Counter(key for tie in ties for key in pair_of(tie))
    idle = [place for key, place in places.items() if key not in degrees]
    axes.scatter([x for x, _ in idle], [y for _, y in idle], s=3 * scale, color="#d9dce1", linewidths=0)
    tied = [node for node in network.nodes if node.key in degrees]
    axes.scatter(
        [places[node.key][0] for node in tied],
        [places[node.key][1] for node in tied],
        s=[scale * (4 + 7 * sqrt(degrees[node.key])) for node in tied],
        color=[ORANGE if node.context else BLUE for node in tied],
        edgecolors="white",
        linewidths=0.4,
        zorder=3,
    )
