"""All of a network's waves in one dynamic GEXF file, for Gephi's timeline."""

from collections import defaultdict
from collections.abc import Iterator

from ghnet.publish.graphml import attribute_type, edge_attributes, edges, node_attributes, node_values, xml_text
from ghnet.publish.network import Network

Run = tuple[int, int, tuple[object, ...]]
"""The first and last of consecutive waves in which an edge has the same values, and those values."""


def gexf_lines(network: Network) -> Iterator[str]:
    options, waves = network.options, network.waves
    names = [name for name in edge_attributes(options) if name != "context"]

    def during(first: int, last: int) -> str:
        return f'start="{waves[first].first}" end="{waves[last].last}"'

    yield '<?xml version="1.0" encoding="UTF-8"?>\n<gexf xmlns="http://www.gexf.net/1.2draft" version="1.2">\n'
    direction = "directed" if options.directed else "undirected"
    yield f'<graph mode="dynamic" timeformat="date" defaultedgetype="{direction}">\n'
    for owner, mode, declared in (("node", "static", node_attributes(options)), ("edge", "dynamic", names)):
        # Gephi takes an attribute `weight` for the edge's own if it is a double.
        types = {name: "double" if name == "weight" else attribute_type(name) for name in declared}
        listed = "".join(f'<attribute id="{name}" title="{name}" type="{kind}"/>' for name, kind in types.items())
        yield f'<attributes class="{owner}" mode="{mode}">{listed}</attributes>\n' if listed else ""
    yield "<nodes>\n"
    for node in network.nodes:
        present = network.presence(node)
        values = "".join(f'<attvalue for="{n}" value="{value}"/>' for n, value in node_values(node, options).items())
        yield (
            f'<node id="{xml_text(node.key)}" label="{xml_text(node.label)}" {during(present[0], present[-1])}>'
            f"{_wrapped('attvalues', values)}</node>\n"
        )
    yield "</nodes>\n<edges>\n"
    for number, ((source, target, *context), runs) in enumerate(sorted(_runs(network).items())):
        # Gephi merges parallel edges unless their kinds differ.
        kind = "".join(f' kind="{name}" label="{name}"' for name in context)
        values = "".join(
            f'<attvalue for="{name}" value="{value}" {during(first, last)}/>'
            for first, last, found in runs
            for name, value in zip(names, found, strict=True)
        )
        spells = "".join(f"<spell {during(first, last)}/>" for first, last, _ in runs)
        yield (
            f'<edge id="{number}" source="{xml_text(source)}" target="{xml_text(target)}"{kind}>'
            f"{_wrapped('attvalues', values)}{_wrapped('spells', spells)}</edge>\n"
        )
    yield "</edges>\n</graph>\n</gexf>\n"


def _runs(network: Network) -> dict[tuple[str, ...], list[Run]]:
    size = 3 if network.options.by_context else 2
    found: defaultdict[tuple[str, ...], list[Run]] = defaultdict(list)
    for wave, ties in enumerate(network.ties_by_wave()):
        for edge in edges(ties, network.options):
            runs, values = found[tuple(map(str, edge[:size]))], edge[size:]
            first = runs.pop()[0] if runs and runs[-1][1:] == (wave - 1, values) else wave
            runs.append((first, wave, values))
    return found


def _wrapped(tag: str, content: str) -> str:
    return content and f"<{tag}>{content}</{tag}>"
