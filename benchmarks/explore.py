"""A large view beside a small one, and completing a million logins beside a thousand: python -m benchmarks.explore."""

import random
import statistics
import string
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

import httpx
import msgspec

from benchmarks.measure import GHNET, machine, measure
from tests.explore.browsing import Tab, chromium, exploring

ROUNDS = 7


def workspace_of(folder: Path, people: int) -> tuple[Path, list[str]]:
    """Everyone stars. Up to 2,000 of them also push, mostly to three of 20 repositories."""
    pick, events, workspace = random.Random(0), folder / f"{people}.json", folder / str(people)
    logins = ["".join(pick.choices(string.ascii_lowercase, k=6)) + str(number) for number in range(people)]
    with events.open("wb") as file:
        for number, login in enumerate(logins):
            homes = {(number + step) % 20 for step in (0, 1, pick.randrange(5))} if number < 2000 else ()
            acts = [("WatchEvent", 0), *(("PushEvent", home) for home in homes for _ in range(pick.randint(1, 9)))]
            for at, (kind, home) in enumerate(acts):
                who = {
                    "actor": {"id": number + 1, "login": login},
                    "repo": {"id": home + 1, "name": f"simulated/{home}"},
                    "payload": {},
                }
                event = {"id": f"{number}{at:02}", "type": kind, **who, "created_at": "2023-01-01T00:00:00Z"}
                file.write(msgspec.json.encode(event) + b"\n")
    measure([GHNET, "-w", workspace, "load", events])
    return workspace, logins


def drawing(tab: Tab, ties: int) -> tuple[float, int]:
    """From the click that asks for a view to the frame after it is painted. Layouts are never kept."""
    tab.open(view="path")
    script = """async (ties) => {
        const started = performance.now();
        history.pushState(null, "", `/?ties=${ties}`);
        dispatchEvent(new PopStateEvent("popstate"));
        const frame = () => new Promise(requestAnimationFrame);
        while (document.body.ariaBusy === "true") await frame();
        await frame();
        await frame();
        return [(performance.now() - started) / 1000, document.querySelectorAll(".node, .tie").length];
    }"""
    return tuple(tab.page.evaluate(script, ties))


def completing(url: str, logins: list[str]) -> tuple[float, float]:
    """The first request, which reads the names, and the median of the rest."""
    pick, seconds = random.Random(1), []
    with httpx.Client(trust_env=False, timeout=120) as client:
        for _ in range(301):
            typed, started = pick.choice(logins)[: pick.randint(1, 6)], time.perf_counter()
            assert client.post(f"{url}/api/suggest", json={"view": "person", "name": typed}).json()["found"]
            seconds.append(time.perf_counter() - started)
    return seconds[0], statistics.median(seconds[1:])


def main() -> None:
    print(machine())
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        workspace, _ = workspace_of(Path(folder), 2000)
        tab = Tab(stack.enter_context(chromium()), stack.enter_context(exploring(workspace))).open()
        rounds = [[drawing(tab, ties) for ties in (145, 3300)] for _ in range(ROUNDS)]
        small, large = ((statistics.median(s for s, _ in runs), runs[0][1]) for runs in zip(*rounds, strict=True))
        print(f"{small[1]:,} nodes and ties: {small[0]:.3f} s; {large[1]:,}: {large[0]:.3f} s")
        print(f"the large view takes {large[0] / small[0]:.1f} times as long; median of {ROUNDS} rounds")

        served = [
            (stack.enter_context(exploring(w)), found)
            for w, found in (workspace_of(Path(folder), n) for n in (10**3, 10**6))
        ]
        (_, few), (first, many) = (completing(*arguments) for arguments in served)
        print(f"a suggestion among a thousand logins: {few * 1000:.2f} ms; among a million: {many * 1000:.2f} ms")
        print(f"a million take {many / few:.1f} times as long, after {first:.1f} s to read them once")


if __name__ == "__main__":
    main()
