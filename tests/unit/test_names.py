import ast
import re
from collections import defaultdict

from tests.support import ROOT

TYPE_NAME = re.compile(r"_?[A-Z]\w*[a-z]\w*")


def defined_names(module):
    for statement in ast.parse(module.read_text(encoding="utf-8")).body:
        match statement:
            case ast.ClassDef(name=name) | ast.Assign(targets=[ast.Name(id=name)]) | ast.AnnAssign(ast.Name(id=name)):
                yield name


def test_no_class_or_type_alias_is_defined_in_two_modules():
    homes = defaultdict(set)
    for module in (ROOT / "exporter").rglob("*.py"):
        for name in filter(TYPE_NAME.fullmatch, defined_names(module)):
            homes[name].add(str(module.relative_to(ROOT)))
    assert {"GhnetError", "Row"} <= homes.keys()
    assert {name: modules for name, modules in homes.items() if len(modules) > 1} == {}
