import pytest
from hypothesis import settings

pytest.register_assert_rewrite("tests.support", "tests.graphs")

from tests.support import Study  # noqa: E402

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=150)
settings.load_profile("seeded")


@pytest.fixture
def study(tmp_path):
    return Study(tmp_path / "workspace")
