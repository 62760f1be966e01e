import networkx
import pytest

from ghnet.publish.graphml import GraphML
from ghnet.publish.repositories import Repository
from ghnet.publish.tables import as_text


def test_markup_in_a_login_stays_text_in_graphml():
    key, login = 'login:"><x', "</data>&\0]]>"
    graph = networkx.parse_graphml(GraphML([(key, login), ("u1", "al")]).document([(key, "u1", 3, 0, 1, 2)]))
    assert graph.nodes[key] == {"name": key, "label": "</data>&\ufffd]]>"}
    assert graph.edges[key, "u1"]["weight"] == 3


@pytest.mark.parametrize(
    ("value", "written"), [("=1+1", "'=1+1"), ("-2+cmd|x", "'-2+cmd|x"), ("@x", "'@x"), ("-al-", "-al-"), (-1, -1)]
)
def test_a_spreadsheet_runs_no_formula(value, written):
    assert as_text(value) == written


def test_a_repository_name_cannot_leave_the_output_folder():
    assert Repository("r1", 1, "../..\\x/y", "all", False).folder == "_._.._x_y"
