import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from ghnet.explore.layout import STAGE, lay_out
from ghnet.explore.names import Names
from ghnet.explore.picture import DrawnTie, strongest


def test_an_exact_name_comes_first_then_the_most_influential_that_contain_it():
    logins = ["busy-al", "alice", *(f"al{n}" for n in range(3000)), "Al", "zed", "acme/Zebra"]
    names = Names((f"u{n}", login) for n, login in enumerate(logins))
    assert [entry.name for entry in names.suggest("AL")][:3] == ["Al", "busy-al", "alice"]
    assert [entry.name for entry in names.suggest("ze")] == ["zed", "acme/Zebra"]
    assert names.suggest("https://github.com/acme/z") == [("u3004", "acme/Zebra", "")]
    assert names.suggest("sy-") == [("u0", "busy-al", "")]
    assert names.suggest("al2999\nal") == names.suggest("nobody") == Names([]).suggest("al") == []
    assert Names([("r1", "x/y"), ("r2", "a/a.github.com")]).suggest("https://github.com/a/a.github.com/")[0].key == "r2"


def test_a_cut_keeps_the_strongest_of_each_kind():
    ties = [
        DrawnTie("r", "C", 9000, "contains"),
        DrawnTie("r", "R", 800, "contains"),
        DrawnTie("a", "r", 1),
        DrawnTie("b", "r", 2),
    ]
    assert strongest(ties, 2) == [ties[3], ties[0]]


@settings(max_examples=40)
@given(st.lists(st.tuples(st.integers(0, 25), st.integers(0, 25), st.floats(-5, 1e9)), min_size=1, max_size=60))
def test_any_small_graph_is_laid_out_on_the_stage_without_overlap_and_the_same_each_time(edges):
    numbers = {node: at for at, node in enumerate({end for edge in edges for end in edge[:2]})}
    graph = (
        [(numbers[a], numbers[b]) for a, b, _ in edges],
        [weight for *_, weight in edges],
        np.full(len(numbers), 20.0),
    )
    places = lay_out(*graph)
    assert ((places >= 0) & (places <= 1)).all()
    assert (places == lay_out(*graph)).all()
    distances = np.hypot(*((places[:, None] - places) * STAGE).T) + 99 * np.eye(len(places))
    assert distances.min() > 25
