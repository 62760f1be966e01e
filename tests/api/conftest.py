import pytest

import ghnet
from tests.support import environment


@pytest.fixture(autouse=True)
def offline(monkeypatch):
    for name, value in environment({}).items():
        monkeypatch.setenv(name, value)


@pytest.fixture
def cases(built_cases):
    return ghnet.Study(built_cases.root)
