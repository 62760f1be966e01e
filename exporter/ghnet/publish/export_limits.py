"""Refusing a network that is too large, before any of it is fetched."""

from collections.abc import Callable, Mapping

from ghnet.errors import GhnetError
from ghnet.publish.options import SHARED_RULES, ExportOptions, Nodes
from ghnet.warehouse.base import Result

MAX_SHARED_IN_WAVE = 2_000_000
MAX_SHARED = 20_000_000
MAX_NODES = 2_000_000
MAX_NODE_WAVES = 50_000_000


def refuse_too_large(
    query: Callable[..., Result], options: ExportOptions, names: Mapping[str, str], waves: int, most_acts: int
) -> None:
    """`query` runs one of the export's queries, and `names` has the name for each network's key."""
    if options.is_projection or SHARED_RULES.intersection(options.ties):
        for row in query("shared_pairs", most_in_wave=MAX_SHARED_IN_WAVE):
            _refuse_many_pairs(options, *row)
    # An act brings at most two people, so few acts need no counting of nodes. An artifact needs no act to be a node.
    if options.nodes == Nodes.DEVELOPERS and 2 * most_acts <= min(MAX_NODES, MAX_NODE_WAVES / waves):
        return
    for key, count in query("node_counts"):
        if count > MAX_NODES:
            raise GhnetError(
                f"{names[key]} has {count:,} nodes, over the limit of {MAX_NODES:,}. "
                "Use a shorter period, fewer repositories or --min-waves."
            )
        if count * waves > MAX_NODE_WAVES:
            raise GhnetError(
                f"{names[key]} has {count:,} nodes, and each of {waves:,} waves would list them all: "
                f"over the limit of {MAX_NODE_WAVES:,}. Use longer waves, a shorter period or --min-waves."
            )


def _refuse_many_pairs(options: ExportOptions, largest: str, members: int, in_wave: int, in_network: int) -> None:
    """`largest` names the thread or the person that joins the most."""
    if options.is_projection:
        option, other = f"--nodes {options.nodes}", "--nodes both, which holds the same facts"
    else:
        option, other = f"--ties {','.join(options.ties)}", "--ties reply, which makes one tie for a message"
    if options.nodes == Nodes.REPOSITORIES:
        other = "fewer repositories"
    for pairs, limit, where, remedy in (
        (in_wave, MAX_SHARED_IN_WAVE, "wave", "shorter waves that are not cumulative"),
        (in_network, MAX_SHARED, "network", "a shorter period"),
    ):
        if pairs > limit:
            raise GhnetError(
                f"{option} would link {pairs:,} pairs in one {where}, over the limit of {limit:,}: "
                f"{largest} alone joins {members:,} {options.actors} to each other. "
                f"Use {remedy}, --min-waves 2, fewer --kinds, or {other}."
            )
