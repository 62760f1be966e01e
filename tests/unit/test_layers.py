"""Which models may read which, and what Python may read. These tests read the source, and start no dbt."""

import re

from tests.support import ROOT

MODELS = {path.stem: path for path in (ROOT / "models").rglob("*.sql")}
SOURCES = [path for path in (ROOT / "exporter").rglob("*") if path.suffix in (".py", ".sql", ".js")]


def models_in(*layers):
    found = {name for name, path in MODELS.items() if path.relative_to(ROOT / "models").parts[0] in layers}
    assert found
    return found


def test_no_staging_or_intermediate_model_reads_a_mart_or_a_queue():
    later = models_in("marts", "queues")
    read = {
        name: set(re.findall(r"""ref\(\s*['"](\w+)""", MODELS[name].read_text())) & later
        for name in models_in("archive", "staging", "intermediate")
    }
    assert {name: found for name, found in read.items() if found} == {}


def test_python_names_no_staging_or_intermediate_model():
    named = {path: re.findall(r"\b(?:int|stg)_\w+", path.read_text()) for path in SOURCES}
    assert {path: found for path, found in named.items() if found} == {}


def test_a_models_prefix_tells_its_layer():
    assert {name for name in MODELS if name.startswith("stg_")} == models_in("staging")
    assert {name for name in MODELS if name.startswith("int_")} == models_in("intermediate")
