"""The GEXF writer, for a static graph or for all of a network's waves on Gephi's timeline."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping

from ghnet.publish.attributes import edge_attributes, edges, node_attributes, node_values
from ghnet.publish.markup import DECLARATION, filled, xml_text
from ghnet.publish.network import Network
from ghnet.warehouse.base import Row

Spell = tuple[int, int, tuple[object, ...]]
"""The first and last of consecutive waves in which an edge has the same values, and those values."""


def static_gexf_lines(
    of_nodes: Mapping[str, str],
    nodes: Iterable[Row],
    of_edges: Mapping[str, str],
    links: Iterable[Row],
    is_directed: bool,
) -> Iterator[str]:
    """Takes the attributes and rows that `GraphMLWriter` does. The first edge attribute must be the weight."""
    # GEXF gives an edge a weight of its own, so that is not declared as an attribute.
    of_edges = {name: kind for name, kind in of_edges.items() if name != "weight"}
    templates = _attvalues(of_edges)
    edge_rows = (
        (
            source,
            target,
            "" if weight is None else f' weight="{weight}"',
            _wrapped("attvalues", filled(templates, values)),
        )
        for source, target, weight, *values in links
    )
    return _lines(
        of_nodes,
        ((key, label, "", values) for key, label, *values in nodes),
        of_edges,
        edge_rows,
        is_directed,
        is_dynamic=False,
    )


def gexf_lines(network: Network) -> Iterator[str]:
    options, waves = network.options, network.waves
    of_nodes = node_attributes(options)
    # Gephi takes an attribute `weight` for the edge's own weight only if it is a double.
    of_edges = {
        name: "double" if name == "weight" else kind
        for name, kind in edge_attributes(options).items()
        if name != "context"
    }

    def during(first: int, last: int) -> str:
        return f' start="{waves[first].first}" end="{waves[last].last}"'

    def node_rows() -> Iterator[Row]:
        for node in network.nodes:
            present = network.presence(node)
            yield node.key, node.label, during(present[0], present[-1]), node_values(node, of_nodes)

    def edge_rows() -> Iterator[Row]:
        for (source, target, *context), spells in sorted(_spells(network).items()):
            # Gephi merges parallel edges unless their kinds differ.
            kind = "".join(f' kind="{name}" label="{name}"' for name in context)
            times = [during(first, last) for first, last, _ in spells]
            values = "".join(
                f'<attvalue for="{name}" value="{value}"{time}/>'
                for time, (_, _, found) in zip(times, spells, strict=True)
                for name, value in zip(of_edges, found, strict=True)
            )
            yield (
                source,
                target,
                kind,
                _wrapped("attvalues", values) + _wrapped("spells", "".join(f"<spell{time}/>" for time in times)),
            )

    return _lines(of_nodes, node_rows(), of_edges, edge_rows(), options.directed, is_dynamic=True)


def _lines(
    of_nodes: Mapping[str, str],
    nodes: Iterable[Row],
    of_edges: Mapping[str, str],
    links: Iterable[Row],
    is_directed: bool,
    is_dynamic: bool,
) -> Iterator[str]:
    """A node is (key, label, more XML attributes, values). An edge is (source, target, more attributes, content)."""
    mode = 'mode="dynamic" timeformat="date"' if is_dynamic else 'mode="static"'
    yield f'{DECLARATION}<gexf xmlns="http://www.gexf.net/1.2draft" version="1.2">\n'
    yield f'<graph {mode} defaultedgetype="{"directed" if is_directed else "undirected"}">\n'
    for owner, mode, declared in (("node", ' mode="static"', of_nodes), ("edge", ' mode="dynamic"', of_edges)):
        if listed := "".join(
            f'<attribute id="{name}" title="{name}" type="{kind}"/>' for name, kind in declared.items()
        ):
            yield f'<attributes class="{owner}"{mode if is_dynamic else ""}>{listed}</attributes>\n'
    yield "<nodes>\n"
    templates = _attvalues(of_nodes)
    for key, label, more, values in nodes:
        content = _wrapped("attvalues", filled(templates, values))
        yield f'<node id="{xml_text(key)}" label="{xml_text(label)}"{more}>{content}</node>\n'
    yield "</nodes>\n<edges>\n"
    for number, (source, target, more, content) in enumerate(links):
        yield f'<edge id="{number}" source="{xml_text(source)}" target="{xml_text(target)}"{more}>{content}</edge>\n'
    yield "</edges>\n</graph>\n</gexf>\n"


def _spells(network: Network) -> dict[tuple[str, ...], list[Spell]]:
    """Keyed by the edge's two ends, and also by its context under --by-context."""
    size = 3 if network.options.by_context else 2
    found: defaultdict[tuple[str, ...], list[Spell]] = defaultdict(list)
    for wave, ties in enumerate(network.ties_by_wave()):
        for edge in edges(ties, network.options):
            spells, values = found[tuple(map(str, edge[:size]))], edge[size:]
            first = spells.pop()[0] if spells and spells[-1][1:] == (wave - 1, values) else wave
            spells.append((first, wave, values))
    return found


def _attvalues(names: Iterable[str]) -> list[str]:
    return [f'<attvalue for="{name}" value="%s"/>' for name in names]


def _wrapped(tag: str, content: str) -> str:
    return content and f"<{tag}>{content}</{tag}>"
