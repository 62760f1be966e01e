"""One graph with typed attributes, as GraphML or GEXF."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass

from ghnet.publish.graphml import xml_text
from ghnet.warehouse.base import Row


@dataclass(frozen=True)
class Document:
    """Attributes map names to `string`, `long` or `double`. A value of None is left out."""

    node_attributes: Mapping[str, str]
    nodes: Callable[[], Iterable[Row]]
    """A key, a label, then the attributes."""
    edge_attributes: Mapping[str, str]
    edges: Callable[[], Iterable[Row]]
    """Two keys, then the attributes."""
    is_directed: bool

    def graphml(self) -> Iterator[str]:
        of_nodes = {"name": "string", "label": "string", **self.node_attributes}
        yield '<?xml version="1.0" encoding="UTF-8"?>\n<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n'
        # Nodes and edges may share an attribute's name, and ids must differ.
        node_ids = [f"node_{name}" if name in self.edge_attributes else name for name in of_nodes]
        for owner, ids, declared in (
            ("node", node_ids, of_nodes),
            ("edge", self.edge_attributes, self.edge_attributes),
        ):
            for key, (name, kind) in zip(ids, declared.items(), strict=True):
                yield f'<key id="{xml_text(key)}" for="{owner}" attr.name="{xml_text(name)}" attr.type="{kind}"/>\n'
        yield f'<graph id="G" edgedefault="{self._direction}">\n'
        data = '<data key="{}">{}</data>'
        for node in self.nodes():
            yield f'<node id="{xml_text(node[0])}">{_values(data, node_ids, node)}</node>\n'
        for source, target, *values in self.edges():
            ends = f'source="{xml_text(source)}" target="{xml_text(target)}"'
            yield f"<edge {ends}>{_values(data, self.edge_attributes, values)}</edge>\n"
        yield "</graph>\n</graphml>\n"

    def gexf(self) -> Iterator[str]:
        yield '<?xml version="1.0" encoding="UTF-8"?>\n<gexf xmlns="http://www.gexf.net/1.2draft" version="1.2">\n'
        yield f'<graph mode="static" defaultedgetype="{self._direction}">\n'
        # An edge has a weight of its own.
        of_edges = {name: kind for name, kind in self.edge_attributes.items() if name != "weight"}
        for owner, declared in (("node", self.node_attributes), ("edge", of_edges)):
            listed = "".join(f'<attribute id="{n}" title="{n}" type="{kind}"/>' for n, kind in declared.items())
            yield f'<attributes class="{owner}">{listed}</attributes>\n' if listed else ""
        yield "<nodes>\n"
        for key, label, *values in self.nodes():
            listed = _attvalues(self.node_attributes, values)
            yield f'<node id="{xml_text(key)}" label="{xml_text(label)}">{listed}</node>\n'
        yield "</nodes>\n<edges>\n"
        for number, (source, target, *values) in enumerate(self.edges()):
            named = dict(zip(self.edge_attributes, values, strict=True))
            weight = "" if (found := named.pop("weight", None)) is None else f' weight="{found}"'
            ends = f'source="{xml_text(source)}" target="{xml_text(target)}"'
            yield f'<edge id="{number}" {ends}{weight}>{_attvalues(named, named.values())}</edge>\n'
        yield "</edges>\n</graph>\n</gexf>\n"

    @property
    def _direction(self) -> str:
        return "directed" if self.is_directed else "undirected"


def _values(form: str, names: Iterable[str], values: Iterable[object]) -> str:
    return "".join(
        [
            form.format(name, xml_text(value) if isinstance(value, str) else value)
            for name, value in zip(names, values, strict=True)
            if value is not None
        ]
    )


def _attvalues(names: Iterable[str], values: Iterable[object]) -> str:
    listed = _values('<attvalue for="{}" value="{}"/>', names, values)
    return listed and f"<attvalues>{listed}</attvalues>"
