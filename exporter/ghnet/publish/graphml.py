"""GraphML that igraph, networkx and Gephi read alike.

Written here because igraph's writer renumbers nodes and mistypes the weights of an empty wave.
"""

import re
from collections.abc import Iterable
from xml.sax.saxutils import escape

from ghnet.publish.network import Network, Node, Tie
from ghnet.publish.options import CONTEXTS, ExportOptions, Nodes, Roster

_NOT_IN_XML = re.compile("[\x00-\x1f\ufffe\uffff]")
_TYPES = {"name": "string", "label": "string", "context": "string", "type": "boolean", "present": "boolean"}

Edge = tuple[object, ...]
"""Two keys, then a value for each of `edge_attributes`."""


def xml_text(value: str) -> str:
    return escape(_NOT_IN_XML.sub("\ufffd", value), {'"': "&quot;"})


def edge_attributes(options: ExportOptions) -> list[str]:
    if options.by_context:
        names = ["context"] if options.unweighted else ["context", "weight", "total_weight"]
    elif options.unweighted:
        names = []
    else:
        names = ["weight", *(f"weight_{context}" for context in CONTEXTS if options.nodes != Nodes.ARTIFACTS)]
    return names + ["wrote"] * (options.nodes == Nodes.BOTH)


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


def node_attributes(options: ExportOptions) -> list[str]:
    return {Nodes.DEVELOPERS: [], Nodes.ARTIFACTS: ["context"], Nodes.BOTH: ["context", "type"]}[options.nodes]


def node_values(node: Node, options: ExportOptions) -> dict[str, str]:
    values = {"context": node.context or "person", "type": str(node.context is not None).lower()}
    return {name: values[name] for name in node_attributes(options)}


def attribute_type(name: str) -> str:
    return _TYPES.get(name, "long")


class GraphML:
    """The documents of one network's waves."""

    def __init__(self, network: Network) -> None:
        options = self._options = network.options
        self._escaped = {node.key: xml_text(node.key) for node in network.nodes}
        self._is_plain = all(key == text for key, text in self._escaped.items())
        # Nodes and edges may both have a `context`, and ids must differ.
        ids = {"name": "name", "label": "label", **{name: f"node_{name}" for name in node_attributes(options)}}
        keys = [(identifier, "node", name) for name, identifier in {**ids, "present": "present"}.items()]
        keys += [(name, "edge", name) for name in edge_attributes(options)]
        head = [
            '<?xml version="1.0" encoding="UTF-8"?>',
            '<graphml xmlns="http://graphml.graphdrawing.org/xmlns">',
            *(f'<key id="{i}" for="{of}" attr.name="{n}" attr.type="{attribute_type(n)}"/>' for i, of, n in keys),
            f'<graph id="G" edgedefault="{"directed" if options.directed else "undirected"}">\n',
        ]
        self._head = "\n".join(head).encode()
        self._nodes: list[tuple[range, bytes, bytes]] = []
        for node in network.nodes:
            values = {"name": self._escaped[node.key], "label": xml_text(node.label), **node_values(node, options)}
            data = "".join([f'<data key="{ids[name]}">{value}</data>' for name, value in values.items()])
            start = f'<node id="{values["name"]}">{data}<data key="present">'.encode()
            if_absent = start + b"false</data></node>\n" if options.roster == Roster.STUDY else b""
            self._nodes.append((network.presence(node), start + b"true</data></node>\n", if_absent))
        data = "".join(f'<data key="{name}">%s</data>' for name in edge_attributes(options))
        self._edge = f'<edge source="%s" target="%s">{data}</edge>\n'

    def document(self, wave: int, ties: Iterable[Tie]) -> bytes:
        nodes = [if_present if wave in present else if_absent for present, if_present, if_absent in self._nodes]
        found = edges(ties, self._options)
        if not self._is_plain:
            found = [(self._escaped[str(edge[0])], self._escaped[str(edge[1])], *edge[2:]) for edge in found]
        rest = "".join([*map(self._edge.__mod__, found), "</graph>\n</graphml>\n"])
        return b"".join([self._head, *nodes, rest.encode()])
