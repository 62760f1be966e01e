"""GraphML that igraph, networkx and Gephi read alike.

Written here because igraph's writer renumbers nodes and mistypes the weights of an empty wave.
"""

import re
from collections.abc import Iterable, Sequence
from xml.sax.saxutils import escape

_NOT_IN_XML = re.compile("[\x00-\x1f\ufffe\uffff]")
_WEIGHTS = ("weight", "weight_commit", "weight_pull_request", "weight_issue")


def xml_text(value: str) -> str:
    return escape(_NOT_IN_XML.sub("\ufffd", value), {'"': "&quot;"})


class GraphML:
    """The documents of one network's waves, which share their nodes."""

    def __init__(self, nodes: Sequence[tuple[str, str]]) -> None:
        self._ids = {key: xml_text(key) for key, _ in nodes}
        self._head = "".join(
            [
                '<?xml version="1.0" encoding="UTF-8"?>\n',
                '<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n',
                *(f'<key id="{n}" for="node" attr.name="{n}" attr.type="string"/>\n' for n in ("name", "label")),
                *(f'<key id="{n}" for="edge" attr.name="{n}" attr.type="long"/>\n' for n in _WEIGHTS),
                '<graph id="G" edgedefault="undirected">\n',
                *(
                    f'<node id="{self._ids[key]}"><data key="name">{self._ids[key]}</data>'
                    f'<data key="label">{xml_text(label)}</data></node>\n'
                    for key, label in nodes
                ),
            ]
        )
        self._edge = '<edge source="%s" target="%s">' + "".join(f'<data key="{n}">%d</data>' for n in _WEIGHTS)

    def document(self, ties: Iterable[Sequence[object]]) -> str:
        """Each tie is its two keys, then its weights."""
        ids, edge = self._ids, self._edge + "</edge>\n"
        edges = [edge % (ids[str(tie[0])], ids[str(tie[1])], *tie[2:]) for tie in ties]
        return "".join([self._head, *edges, "</graph>\n</graphml>\n"])
