"""Mentions in 100,000 snippets beside 10,000, and in a 10 MB line beside 1 MB: python -m benchmarks.mentions."""

import json
import random
import statistics
import tempfile
from pathlib import Path

from benchmarks.measure import GHNET, machine, measure
from tests.mentions.passages import PASSAGES

ROUNDS = 3
_WORDS = ("we", "used", "the", "sequence", "analysis", "of", "samples", "with", "default", "parameters", "and", "then")


def snippets(count: int) -> list[str]:
    """About 300 characters each, around one of the tests' passages, with names of its own."""
    pick, passages = random.Random(0), list(PASSAGES)

    def prose() -> str:
        return " ".join(pick.choices(_WORDS, k=20))

    return [f"{prose()} {pick.choice(passages).replace('al/', f'al{n}/')} {prose()}" for n in range(count)]


def extraction(file: Path) -> tuple[float, float]:
    """The whole of `scan` and `list` on a new workspace."""
    rounds = []
    for _ in range(ROUNDS):
        with tempfile.TemporaryDirectory() as workspace:
            rounds.append([measure([GHNET, "-w", workspace, "mentions", *step]) for step in (["scan", file], ["list"])])
    seconds = statistics.median(sum(step.seconds for step in steps) for steps in rounds)
    return seconds, max(step.peak_megabytes for steps in rounds for step in steps)


def main() -> None:
    print(f"median of {ROUNDS} rounds; {machine()}")
    with tempfile.TemporaryDirectory() as folder:
        sizes = {"snippets": (10_000, 100_000), "characters in one line": (10**6, 10**7)}
        for unit, counts in sizes.items():
            results = []
            for count in counts:
                if unit == "snippets":
                    lines = (json.dumps({"id": number, "text": text}) for number, text in enumerate(snippets(count)))
                    (file := Path(folder, "in.jsonl")).write_text("\n".join(lines))
                else:
                    (file := Path(folder, "in.txt")).write_text(
                        " ".join(" ".join(snippets(count // 250)).split())[:count]
                    )
                results.append(extraction(file))
                print(f"{count:,} {unit}: {results[-1][0]:.1f} s, {results[-1][1]:.0f} MB peak")
            print(f"ten times as many take {results[1][0] / results[0][0]:.1f} times as long")


if __name__ == "__main__":
    main()
