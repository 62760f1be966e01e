import pytest

from ghnet.errors import GhnetError
from ghnet.repository_lists import MAX_BYTES, read_repository_list


@pytest.fixture
def read(tmp_path):
    def read(content):
        (tmp_path / "list").write_bytes(content.encode() if isinstance(content, str) else content)
        return read_repository_list(tmp_path / "list")

    return read


@pytest.mark.parametrize(
    "content",
    [
        "a/one\nb/two.js\n",
        "\ufeffrepository\r\n\r\nA/One\r\n b/two.js \r\na/one",
        "a/one\rb/two.js\r",
        '# chosen in "May, 2020\na/one  # the first, by far\n\n# c/three\nb/two.js',
        "https://github.com/a/one.git\ngit@github.com:B/two.js.git\nhttps://github.com/a/one/issues/3",
        "owner/name\na/one\nb/two.js",
        "rank,repository,forks_total,counter_seen\n1,a/one,5,True\n2,b/two.js,4,False\n",
        'Our cohort\n\nsep=;\nName;GitHub URL;Topic\nOne;github.com/a/one;CI/CD\nTwo;github.com/b/two.js;"x;\ny"\n;;\n',
        "Top repositories of 2020\nrepo\na/one\nb/two.js",
        "n/a\ta/one\t1/2\nn/a\tb/two.js\t3/4",
        '"a/one","https://github.com/a/one"\n"b/two.js","https://github.com/b/two.js"',
        "owner,name,stars\na,one,3\nb,two.js,4",
        "repo_id,owner,name,parent_repo,github_stars,project_type\n1,a,one,c/three,5,client/server\n2,b,two.js,,6,",
        "name,repository,parent_repo,homepage_url\nOne,a/one,c/three,https://one.org\nTwo,b/two.js,,",
        "nameWithOwner,stars\na/one,1\nb/two.js,2",
        '"","x"\n"1","a/one"\n"2","b/two.js"',
        '"x"\n"1" "a/one"\n"2" "b/two.js"',
        ",0\n0,a/one\n1,b/two.js",
        "* [One](https://github.com/a/one) web\n* [Two](https://github.com/b/two.js) graphics",
        "#,repo\n1,a/one\n2,b/two.js",
        "a/one, b/two.js",
        "rank  repository\n1     a/one\n2     b/two.js",
        "- a/one\n- b/two.js",
        "| repo | note |\n|---|---|\n| a/one | x |\n| b/two.js | y |",
        "a/one,caf\xe9\nb/two.js,x".encode("cp1252"),
    ],
)
def test_a_list_as_people_save_it_is_the_clean_list(read, content):
    assert read(content) == ["a/one", "b/two.js"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("a/one\n\nflask\n", "line 3: 'flask'"),
        ("flask\na/one", "line 1: 'flask'"),
        ("my-project\na/one", "line 1: 'my-project'"),
        ("repo\nmy project\na/one", "line 2: 'my'"),
        ("reposurgeon\na/one", "line 1: 'reposurgeon'"),
        ("foo,https://gitlab.com/a/b\nbar,https://github.com/c/d", "line 1: 'https://gitlab.com/a/b'"),
        ("Projekt;Sterne\na/one;3", "line 1: 'Projekt'.*if it is a header"),
        ("a/one\nhttps://github.com/orgs/a/repositories", "line 2"),
        ("flask,3\na/one,4", "line 1: 'flask'"),
        ("repo,stars\na/one,3\n,4", "line 3"),
        ("a/one\nhttps://gitlab.com/b/two", "line 2"),
        ("a/one,c/three\nb/two,d/four", "line 1 has both a/one and c/three"),
        ('a/one,"open\nb/two,x', "line 1: a quotation mark"),
        ("repository\n# nothing yet\n", "lists no repositories"),
        ("a/one".encode("utf-16"), "UTF-8"),
        (b"a/b\n" * (MAX_BYTES // 4 + 1), "over 5 MB"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_line_that_is_no_repository_is_named(read, content, message):
    with pytest.raises(GhnetError, match=message):
        read(content)
