"""No test can come to need the real data unnoticed, even on a machine that has it."""

import re
import sys

import pytest

from tests.support import ROOT, command

TRIAL = """
import threading

import pytest

from tests.support import real_data


@pytest.fixture(scope="module")
def folder():
    return real_data()


@pytest.mark.real_data
def test_marked(folder):
    assert folder.is_dir()


def test_unmarked():
    real_data()


@pytest.mark.parametrize("work", [real_data, pytest.skip], ids=["reads", "skips"])
def test_thread(work):
    thread = threading.Thread(target=work)
    thread.start()
    thread.join()
"""


@pytest.mark.parametrize(("has_data", "marked"), [(True, "PASSED"), (False, "SKIPPED")])
def test_only_a_marked_test_may_read_the_real_data_and_no_thread_may_skip(tmp_path, has_data, marked):
    (tmp_path / "test_trial.py").write_text(TRIAL)
    env = {"GHNET_TEST_DATA": str(tmp_path) if has_data else "", "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    trial = (sys.executable, "-m", "pytest", "-v", "-p", "tests.conftest", f"--rootdir={tmp_path}", tmp_path)
    said = command(*trial, ok=False, env=env, cwd=ROOT).stdout
    assert dict(re.findall(r"::test_(\S+) ([A-Z]+) ", said)) == {
        "marked": marked,
        **dict.fromkeys(["unmarked", "thread[reads]", "thread[skips]"], "FAILED"),
    }
    assert "Only a test marked `@pytest.mark.real_data`" in said
