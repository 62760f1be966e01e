from hypothesis import given
from hypothesis import strategies as st

from ghnet.collect.libraries.java import JavaReader

PIECES = [
    *("int a;", "long a, b[];", "@Id", '@P("\u00e9")', "private", "static", 'String s = "x";', "Map<A, B> m = f(1);"),
    *("void m() { int c; }", "class N { int n; }", "class O {", "}", "/*", "*/", "//", "\n", '"'),
]


@given(st.lists(st.lists(st.sampled_from(PIECES), max_size=6), min_size=2, max_size=6))
def test_the_facts_of_a_text_do_not_depend_on_the_texts_before_it(bodies):
    reader = JavaReader()
    for body in bodies:
        text = f"import a.B;\nclass C {{ int first; {' '.join(body)}\nint last; }}"
        assert reader.read(text) == JavaReader().read(text)


def test_deep_nesting_is_read():
    facts = JavaReader().read(f"class C {{ int a = {'(' * 20_000}1{')' * 20_000}; }}")
    assert len(facts.fields[0][-1]) == 40_001
