"""The attributes that a network's nodes and edges carry in GraphML and GEXF, which depend on the export's options."""

from collections.abc import Iterable, Sequence
from operator import attrgetter, itemgetter

from msgspec import structs

from ghnet.publish.network import Node, Tie
from ghnet.publish.options import ExportOptions, Nodes

Edge = tuple[object, ...]
"""The source's and the target's key, then a value for each of `edge_attributes`."""


def node_attributes(options: ExportOptions) -> dict[str, str]:
    """Maps each attribute's name to its type."""
    names = {Nodes.ARTIFACTS: ["context"], Nodes.BOTH: ["context", "type"]}.get(options.nodes, [])
    return {name: "boolean" if name == "type" else "string" for name in names}


def node_values(node: Node, attributes: Iterable[str]) -> list[str]:
    values = {"context": node.context or "person", "type": "false" if node.context is None else "true"}
    return [values[name] for name in attributes]


def edge_attributes(options: ExportOptions) -> dict[str, str]:
    """Maps each attribute's name to its type. Those that tell parallel edges apart come first, and are strings."""
    names = ["rule"] * options.is_layered + ["context"] * options.by_context
    if not options.unweighted:
        parts = [] if options.is_projection else [f"weight_{context}" for context in options.contexts]
        names += ["weight", *(["total_weight"] if options.by_context else parts)]
    names += ["wrote"] * (options.nodes == Nodes.BOTH)
    return {name: "string" if name in ("rule", "context") else "long" for name in names}


def edges(ties: Sequence[Tie], options: ExportOptions) -> Iterable[Edge]:
    """One edge for each tie, or under --by-context one for each context in which the tie has weight.

    A directed graph has a tie without a direction once each way, as few programs read a graph that mixes the two.
    """
    if options.is_graph_directed and options.is_layered:
        returned = (
            structs.replace(t, source=t.target, target=t.source) for t in ties if not options.has_direction(t.rule)
        )
        ties = [*ties, *returned]
    names = ["source", "target", *edge_attributes(options)]
    if not options.by_context:
        return map(attrgetter(*names), ties)
    pick = itemgetter(*map(("source", "target", "rule", "context", "weight", "total_weight", "wrote").index, names))
    weights = {context: attrgetter(f"weight_{context}") for context in options.contexts}
    return (
        pick((tie.source, tie.target, tie.rule, context, weight, tie.weight, tie.wrote))
        for tie in ties
        for context, weight_of in weights.items()
        if (weight := weight_of(tie))
    )
