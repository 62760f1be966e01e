import pytest

from ghnet.collect.git import remote
from tests.history.reading import Reading
from tests.support import environment


@pytest.fixture(autouse=True)
def offline(monkeypatch, tmp_path):
    """With no git configuration of the machine's, and pauses that take no time."""
    own = {"GIT_CONFIG_GLOBAL": str(tmp_path / "gitconfig"), "GIT_CONFIG_NOSYSTEM": "1", "no_proxy": "127.0.0.1"}
    for name, value in environment(own).items():
        monkeypatch.setenv(name, value)
    monkeypatch.setattr(remote, "PAUSES", [pause / 2000 for pause in remote.PAUSES])


@pytest.fixture
def read(tmp_path):
    return Reading(tmp_path / "workspace")
