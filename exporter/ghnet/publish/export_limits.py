"""Refusing a network that is too large, before any of it is fetched."""

from collections.abc import Callable, Mapping

from ghnet.errors import GhnetError
from ghnet.publish.options import Nodes
from ghnet.warehouse.base import Result

MAX_ARTIFACT_PAIRS = 2_000_000
MAX_NODES = 2_000_000
MAX_NODE_WAVES = 50_000_000


def refuse_too_large(
    query: Callable[[str], Result], nodes: Nodes, names: Mapping[str, str], waves: int, most_acts: int
) -> None:
    """`query` runs one of the export's queries, and `names` has the name for each network's key."""
    for _, login, artifacts, pairs in query("artifact_pairs") if nodes == Nodes.ARTIFACTS else ():
        if pairs > MAX_ARTIFACT_PAIRS:
            raise GhnetError(
                f"--nodes artifacts would link {pairs:,} pairs in one network, over the limit of "
                f"{MAX_ARTIFACT_PAIRS:,}: {login} alone joins {artifacts:,} artifacts to each other. "
                "Use shorter waves that are not cumulative, fewer --kinds, or --nodes both, which holds the same facts."
            )
    # An act brings at most two people, so few acts need no counting of nodes. An artifact needs no act to be a node.
    if nodes == Nodes.DEVELOPERS and 2 * most_acts <= min(MAX_NODES, MAX_NODE_WAVES / waves):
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
