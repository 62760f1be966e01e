"""A static graph with typed attributes, which can be written as GraphML or GEXF."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass

from ghnet.publish.gexf import static_gexf_lines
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
        # `yield from` delays the queries until this file is written.
        yield from static_gexf_lines(
            self.node_attributes, self.nodes(), self.edge_attributes, self.edges(), self.is_directed
        )
