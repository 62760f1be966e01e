// A repository's monthly series, under its network.
import { html, number, svg } from "./dom.js";

const NAMES = { forks: "Forks", members: "Members", pull_requesters: "Pull requesters", committers: "Committers", commit_authors: "Commit authors" };
const MEANINGS = {
  forks: "Forks made in the month",
  members: "People who pushed, opened, closed, commented or reviewed in the month. A tie's other end need not be one.",
  pull_requesters: "People who opened a pull request in the month",
  committers: "People who pushed in the month",
  commit_authors: "People who wrote a commit in the month",
};

export function seriesCharts({ series, waves, number: shown }, onMonth) {
  const months = series.month.map((day) => day.slice(0, 7));
  const [first, last] = waves[shown].slice(0, 2).map((day) => months.indexOf(day.slice(0, 7)));
  // Where no push is loaded, as after a sync, the git history's authors stand in for the committers.
  const fourth = series.commit_authors.some(Boolean) && !series.committers.some(Boolean) ? "commit_authors" : "committers";
  return ["forks", "members", "pull_requesters", fourth].map((measure) => {
    const name = NAMES[measure];
    const values = series[measure];
    const most = Math.max(...values.map((value) => value ?? 0));
    const chart = svg("svg", { viewBox: `0 0 ${months.length} 100`, preserveAspectRatio: "none", role: "img", "aria-label": `${name} by month` });
    const column = (at, attributes, ...children) => svg("rect", { x: at, y: 0, width: 1, height: 100, ...attributes }, ...children);
    const inset = months.length > 60 ? 0 : 0.12;
    values.forEach((value, at) => {
      const isPartial = measure !== "commit_authors" && series.caveats[at] !== "";
      const isShown = at >= first && at <= last;
      if (value === null || isPartial) chart.append(column(at, { class: "gap", fill: "#fbe3b0", "shape-rendering": "crispEdges" }));
      else if (measure !== "commit_authors" && series.coverage[at] === null) chart.append(column(at, { class: "unsure", height: 6, fill: "#f0c069", "shape-rendering": "crispEdges" }));
      if (isShown) chart.append(column(at, { fill: "#1c2534", "fill-opacity": 0.1 }));
      if (value) {
        const height = (96 * value) / most;
        const fill = isShown ? "#1c2534" : "#4b97cd";
        chart.append(column(at + inset, { class: "value", y: 100 - height, height, width: 1 - 2 * inset, fill, "fill-opacity": isPartial ? 0.45 : 1 }));
      }
      const said = value === null ? "not known" : `${number(value)}${isPartial ? ` (${series.caveats[at]})` : ""}`;
      chart.append(column(at, { fill: "transparent", onclick: () => onMonth(series.month[at]) }, svg("title", {}, `${months[at]}: ${said}`)));
    });
    const isKnown = values.some((value) => value !== null);
    const now = isKnown && first >= 0 ? `${inWave(values.slice(first, last + 1))} \u00b7 ` : "";
    const amber = chart.querySelector(".gap") ? "amber: incomplete" : chart.querySelector(".unsure") ? "amber: unsure" : "";
    return html("figure", {},
      html("figcaption", {}, html("b", { title: MEANINGS[measure] }, name), most ? `${now}peak ${number(most)}` : isKnown ? "none loaded" : "not known"),
      chart,
      html("div", { class: "ends" }, html("span", {}, months[0]), html("span", { class: "amber" }, amber), html("span", {}, months.at(-1))),
    );
  });
}

// A month's value, or the range of a longer wave's months.
function inWave(values) {
  const known = values.filter((value) => value !== null);
  if (!known.length) return "gap";
  return [...new Set([Math.min(...known), Math.max(...known)])].map(number).join("\u2013") + (values.length > 1 ? "/mo" : "");
}
