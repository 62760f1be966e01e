"""A network's waves as igraph graphs, with the attributes and types that igraph reads from their GraphML files."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain
from math import nan

import igraph

from ghnet.network.rows import Network
from ghnet.network.wave_ties import ties_by_wave
from ghnet.options import Roster
from ghnet.publish.attributes import edge_attributes, edges_by_tie, node_attributes
from ghnet.publish.markup import without_controls


def wave_graphs(network: Network, rules: tuple[str, ...], roster: Roster) -> Iterator[igraph.Graph]:
    """With the edges of the `rules`."""
    options = replace(network.options, ties=rules)
    of_nodes: dict[str, list[object]] = {
        "name": [without_controls(node.key) for node in network.nodes],
        "label": [without_controls(node.label) for node in network.nodes],
        "context": [node.context or "person" for node in network.nodes],
        "type": [node.context is not None for node in network.nodes],
    }
    for wave, layers in enumerate(ties_by_wave(network)):
        is_present = [wave in node.present for node in network.nodes]
        listed = [at for at, present in enumerate(is_present) if present or roster == Roster.STUDY]
        places = {network.nodes[at].key: place for place, at in enumerate(listed)}
        ties = chain.from_iterable(layers[rule] for rule in sorted(rules))
        edges = list(chain.from_iterable(edges_by_tie(ties, options)))
        graph = igraph.Graph(len(listed), [(places[e[0]], places[e[1]]) for e in edges], options.is_graph_directed)
        for name in ("name", "label", *node_attributes(options)):
            graph.vs[name] = [of_nodes[name][at] for at in listed]
        graph.vs["present"] = [is_present[at] for at in listed]
        rows = [network.nodes[at].values_in(wave, len(network.attributes)) for at in listed]
        for at, (name, kind) in enumerate(network.attributes.items()):
            values = [row[at] for row in rows]
            graph.vs[name] = values if kind == "string" else [nan if v is None else float(v) for v in values]
        graph.vs["id"] = graph.vs["name"]
        for at, (name, kind) in enumerate(edge_attributes(options).items(), 2):
            graph.es[name] = [edge[at] if kind == "string" else float(edge[at]) for edge in edges]
        yield graph
