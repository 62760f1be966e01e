"""Git histories, written straight into a bare repository."""

import os
import subprocess

GIT = {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1", "PATH": os.environ["PATH"]}


class History:
    """Commits are named. Each gives the files that differ from its first parent's; None deletes one."""

    def __init__(self, path):
        self.path, self._marks, self._last, self._script, self.shas = path, {}, None, [], {}
        subprocess.run(["git", "init", "--bare", "--quiet", "--initial-branch=main", path], env=GIT, check=True)

    def git(self, *arguments, given=None):
        return subprocess.run(
            ["git", "-C", self.path, *arguments], env=GIT, input=given, capture_output=True, check=True
        ).stdout

    def commit(self, name, files, *parents):
        number = self._marks[name] = len(self._marks) + 1
        parents, self._last = parents or [self._last] * bool(self._last), name
        lines = [b"commit refs/heads/main", b"mark :%d" % number]
        lines += [b"committer Al <al%d@example.org> %d +0100" % (number % 2, 1_600_000_000 + 60 * number), b"data 0"]
        lines += [b"%s :%d" % (b"merge" if at else b"from", self._marks[parent]) for at, parent in enumerate(parents)]
        for path, content in files.items():
            quoted = b'"%s"' % b"".join(b"\\%03o" % byte for byte in os.fsencode(path))
            mode, content = content if isinstance(content, tuple) else (b"100644", content)
            data = content.encode() if isinstance(content, str) else content
            lines += (
                [b"D " + quoted] if data is None else [b"M %s inline %s" % (mode, quoted), b"data %d" % len(data), data]
            )
        self._script.append(b"\n".join(lines) + b"\n\n")
        return self

    def write(self):
        """The head is then the last commit."""
        marks = self.path / "marks"
        known = [f"--import-marks-if-exists={marks}", f"--export-marks={marks}"]
        self.git("fast-import", "--quiet", "--force", *known, given=b"".join(self._script))
        shas = dict(line.split() for line in marks.read_text().splitlines())
        self._script, self.shas = [], {name: shas[f":{number}"] for name, number in self._marks.items()}
        return self


def entity(body, name="Cat", imports="dev.morphia.annotations.*", annotation="@Entity"):
    listed = "".join(f"import {found};\n" for found in imports.split())
    return f"package zoo;\n{listed}\n{annotation}\npublic class {name} {{\n{body}\n}}\n"
