import re
from itertools import pairwise, product

from tests.model_graph import MODELS, upstream
from tests.support import ROOT

PAGES = [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]


def test_the_model_graph_has_every_mart_and_only_true_arrows():
    drawing = (ROOT / "docs" / "architecture.md").read_text().rpartition("flowchart")[2]
    chains = [[re.findall(r"\w+", end) for end in line.split("-->")] for line in drawing.splitlines()]
    arrows = [arrow for chain in chains for ends in pairwise(chain) for arrow in product(*ends)]
    assert [(first, second) for first, second in arrows if first not in upstream(second)] == []
    marts = {name for name, path in MODELS.items() if "marts" in path.parts}
    assert marts - {name for chain in chains for end in chain for name in end} == set()


def test_every_link_between_pages_leads_somewhere():
    def anchors(page):
        titles = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
        return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}

    for page in PAGES:
        for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
            target = page.parent / name if name else page
            assert target.exists(), (page.name, name)
            assert not anchor or anchor in anchors(target), (page.name, name, anchor)
