"""A second run compares only new commits, and gives the rows of a first."""

import os
import random

import pytest

from ghnet.collect.git.clone import Clone
from ghnet.collect.history import changes
from tests.histories import History, git, text
from tests.history.reading import logged_changes


@pytest.fixture
def history(tmp_path):
    history = History(tmp_path / "app.git").commit("a", {"a": text("a")}, author="Al <al@old.example>")
    return history.commit("b", {"b": text("b")}).commit("c", {}, renames={"a": "c"}).write()


@pytest.fixture
def compared(monkeypatch):
    found, differences = [], Clone.differences

    def watched(clone, commits, *more):
        found.extend(commits := list(commits))
        return differences(clone, commits, *more)

    monkeypatch.setattr(Clone, "differences", watched)
    return found


def test_the_path_is_remembered_and_only_new_commits_are_compared(history, read, compared):
    read(history.path)
    compared.clear()
    [(first_at,)] = read.peek("select read_at from landing_history_readings")
    assert (read().new_commits, compared) == (0, [])
    assert read.peek("select read_at from landing_history_readings") > [(first_at,)]
    history.commit("d", {"c": text("a", "more")}).write()
    [found] = read.study.history().repositories
    assert (found.commits, found.new_commits, found.changes, compared) == (4, 1, 4, [history.shas["d"]])
    assert read.files(history) == ["a:a c:c d:c", "b:b"]


@pytest.mark.slow
def test_a_rewrite_drops_the_old_commits_and_a_new_mailmap_or_key_reaches_them_all(history, read):
    read(history.path)
    history.commit("d", {".mailmap": "<al1@example.org> <al@old.example>\n"}, "a").write()
    assert read().notes == ["its default branch no longer has 2 of the commits read before, which were dropped"]
    assert read.commits(history, "is_mapped") == {"a": (True,), "d": (False,)}
    before = read.rows()
    (read.root / "address.key").unlink()
    read()
    assert before != read.rows() == read.afresh(history.path)


@pytest.mark.slow
def test_a_shallow_clone_is_cut_until_it_is_deepened(history, read, tmp_path):
    history.commit("side", {"s": "x"}, "b").commit("merge", {"s": "x"}, "c", "side").commit("d", {"c": "x"}).write()
    folder = history.clone(tmp_path / "shallow", "--depth=2")
    assert "the clone is shallow" in read(folder).notes[0]
    assert read.commits(history, "is_cut, is_merge") == {"merge": (True, True), "d": (False, False)}
    assert read.files(history) == ["d:c"]
    git("-C", folder, "fetch", "--deepen=1")
    assert read(f"file://{folder}", timeout=10).new_commits == 2
    assert [name for name, (is_cut,) in read.commits(history, "is_cut").items() if is_cut] == ["c", "side"]
    # git then lists the first commit as an end, though nothing is missing.
    git("-C", folder, "fetch", "--depth=5")
    assert (folder / ".git" / "shallow").exists()
    assert read(folder).notes == []
    assert read.rows() == read.afresh(history.path)


def grow(history, trees, pick):
    """Adds a commit anywhere: a merge, or a few changes of a few paths, so that branches often collide."""
    parents = list(dict.fromkeys(pick.choices(list(trees)[-5:], k=pick.choice([1, 1, 2])))) if trees else []
    before = trees[parents[0]] if parents else {}
    tree = {path: content for parent in reversed(parents) for path, content in trees[parent].items()}
    for _ in range(pick.randrange(4) * (len(parents) < 2)):
        path, other = pick.sample("abcdef", 2)
        if path not in tree:
            tree[path] = text(f"{pick.getrandbits(40):x}")
        elif pick.random() < 0.5:
            tree[other] = tree.pop(path) + pick.choice(["", "edited\n"])
        elif pick.random() < 0.3:
            del tree[path]
        else:
            tree[path] += "more\n"
    if pick.random() < 0.1:
        tree[".mailmap"] = f"<{pick.randrange(3)}@example.org> <{pick.randrange(3)}@example.org>\n"
    trees[name := len(trees) + 1] = tree
    files = {path: tree.get(path) for path in sorted({*tree, *before}) if tree.get(path) != before.get(path)}
    history.commit(name, files, *parents, author=f"A <{pick.randrange(3)}@example.org>", at=pick.randrange(10**9))


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(int(os.environ.get("GHNET_TEST_FUZZ_EXAMPLES", 60)) // 20))
def test_reading_as_a_history_grows_and_is_rewritten_gives_the_rows_of_one_reading(seed, read, tmp_path, monkeypatch):
    monkeypatch.setattr(changes, "COMMITS_IN_A_BATCH", 7)
    history, trees, pick = History(tmp_path / "app.git"), {}, random.Random(seed)
    history.git("config", "uploadpack.allowFilter", "true")
    for _ in range(5):
        for _ in range(pick.randrange(1, 20)):
            grow(history, trees, pick)
        places = pick.sample([history.write().path, f"file://{history.path}"], 2)
        read(places[0])
        assert read.rows() == read.afresh(places[1])
        assert read.changes() == logged_changes(history.path)
