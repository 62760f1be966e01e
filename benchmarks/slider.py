"""A step of the explorer's slider on a million acts, beside one on the demo: python -m benchmarks.slider."""

import statistics
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from pathlib import Path

from benchmarks.measure import GHNET, machine, measure
from benchmarks.rules import prepare
from tests.explore.browsing import Tab, chromium, exploring

MOST = 3
VIEWS = [{"rule": "author"}, {"rule": "reply"}, {"rule": "thread"}, {"rule": "file", "beside": "thread"}]
STEP = """async (number) => {
    const [slider, started] = [document.getElementById("slider"), performance.now()];
    const frame = () => new Promise(requestAnimationFrame);
    slider.value = number;
    slider.dispatchEvent(new Event("input"));
    while (document.body.ariaBusy === "true") await frame();
    await frame();
    return (performance.now() - started) / 1000;
}"""


def opening(tab: Tab, view: dict[str, str]) -> tuple[float, float]:
    """The seconds until the first wave is drawn, and until its measures are."""
    started = time.perf_counter()
    drawn = tab.open(view="time", **view) and time.perf_counter()
    tab.page.wait_for_selector("#measures dl")
    return drawn - started, time.perf_counter() - started


def step(tab: Tab, number: int) -> float:
    """From moving the slider to a wave that has not been drawn, to the frame after it is."""
    return tab.page.evaluate(STEP, number * int(tab.page.get_attribute("#slider", "max")) // 11)


def compare(demo: Path, large: Path) -> dict[str, float]:
    ratios = {}
    with ExitStack() as stack:
        browser = stack.enter_context(chromium())
        tabs = [Tab(browser, stack.enter_context(exploring(workspace))) for workspace in (demo, large)]
        for tab in tabs:
            tab.page.set_default_timeout(600_000)
        for view in VIEWS:
            name, (_, (drawn, measured)) = " and ".join(view.values()), [opening(tab, view) for tab in tabs]
            steps = [[step(tab, number) for tab in tabs] for number in range(12)]
            small, big = map(statistics.median, zip(*steps, strict=True))
            ratios[name] = big / small
            print(
                f"{name}: {1000 * small:.0f} ms and {1000 * big:.0f} ms a step, {big / small:.1f} times as long. "
                f"The large one opens in {drawn:.1f} s, and has its measures after {measured:.0f} s."
            )
    return ratios


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        with ProcessPoolExecutor(1) as process:
            _, acts, people = process.submit(prepare, scratch, with_history=True).result()
        measure([GHNET, "demo", "--out", scratch / "demo"])
        print(f"The demo, and {acts:,} acts of {people:,} people; median of 12 monthly waves; {machine()}")
        if max(compare(scratch / "demo" / "workspace", scratch / "workspace").values()) > MOST:
            raise SystemExit(f"A step takes over {MOST} times as long as on the demo.")


if __name__ == "__main__":
    main()
