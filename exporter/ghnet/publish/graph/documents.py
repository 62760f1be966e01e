"""A static graph with typed attributes, which can be written as GraphML or GEXF."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass

from ghnet.publish.gexf import GexfWriter
from ghnet.publish.graphml import GraphMLWriter
from ghnet.warehouse.base import Row


@dataclass(frozen=True)
class Document:
    """The attributes map names to `string`, `long` or `double`. A value of None is left out."""

    node_attributes: Mapping[str, str]
    nodes: Callable[[], Iterable[Row]]
    """Each row is a key, a label and the attributes."""
    edge_attributes: Mapping[str, str]
    edges: Callable[[], Iterable[Row]]
    """Each row is two keys and the attributes, of which the first is the weight."""
    is_directed: bool

    def graphml(self) -> Iterator[str]:
        writer = GraphMLWriter(self.node_attributes, self.edge_attributes, self.is_directed, self.edge_attributes)
        yield writer.head
        yield from map(writer.node, self.nodes())
        yield from map(writer.edge, self.edges())
        yield writer.foot

    def gexf(self) -> Iterator[str]:
        # GEXF gives an edge a weight of its own, so that is not declared as an attribute.
        of_edges = {name: kind for name, kind in self.edge_attributes.items() if name != "weight"}
        writer = GexfWriter(self.node_attributes, of_edges, self.is_directed, is_dynamic=False)
        yield writer.head
        yield from (writer.node(key, label, values) for key, label, *values in self.nodes())
        yield writer.middle
        for number, (source, target, weight, *values) in enumerate(self.edges()):
            yield writer.edge(number, source, target, "" if weight is None else f' weight="{weight}"', {"": values})
        yield writer.foot
