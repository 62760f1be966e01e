"""The attributes that a network's nodes and edges carry in GraphML and GEXF, which depend on the export's options."""

from collections.abc import Iterable

from ghnet.publish.network import Node, Tie
from ghnet.publish.options import CONTEXTS, ExportOptions, Nodes

Edge = tuple[object, ...]
"""The source's and the target's key, then a value for each of `edge_attributes`."""


def node_attributes(options: ExportOptions) -> dict[str, str]:
    """Maps each attribute's name to its type."""
    names = {Nodes.DEVELOPERS: [], Nodes.ARTIFACTS: ["context"], Nodes.BOTH: ["context", "type"]}[options.nodes]
    return {name: "boolean" if name == "type" else "string" for name in names}


def node_values(node: Node, attributes: Iterable[str]) -> list[str]:
    values = {"context": node.context or "person", "type": "false" if node.context is None else "true"}
    return [values[name] for name in attributes]


def edge_attributes(options: ExportOptions) -> dict[str, str]:
    """Maps each attribute's name to its type."""
    if options.by_context:
        names = ["context"] if options.unweighted else ["context", "weight", "total_weight"]
    elif options.unweighted:
        names = []
    else:
        names = ["weight", *(f"weight_{context}" for context in CONTEXTS if options.nodes != Nodes.ARTIFACTS)]
    names += ["wrote"] * (options.nodes == Nodes.BOTH)
    return {name: "string" if name == "context" else "long" for name in names}


def edges(ties: Iterable[Tie], options: ExportOptions) -> list[Edge]:
    size = 2 + len(edge_attributes(options)) - (options.nodes == Nodes.BOTH)
    if options.by_context:
        wrote = slice(11, 12 if options.nodes == Nodes.BOTH else 11)
        return [
            (*(tie[2], tie[3], context, weight, tie[4])[:size], *tie[wrote])
            for tie in ties
            for context, weight in zip(CONTEXTS, tie[5:8], strict=True)
            if weight
        ]
    if options.nodes == Nodes.BOTH:
        return [(*tie[2 : 2 + size], tie[11]) for tie in ties]
    return [tie[2 : 2 + size] for tie in ties]
