// The address bar holds the view. Every change goes there first, and the page is drawn from it.
import { controls, isOn } from "./controls.js";
import { ask, byId, counted, html, prose } from "./dom.js";
import { Graph } from "./graph.js";
import { listActs, listTies, table } from "./panel.js";
import { png, save } from "./saving.js";
import { searchBox } from "./search.js";
import { seriesCharts } from "./series.js";

const WAVE_MILLISECONDS = 700;
const VIEWS = { overview: "Overview", time: "Over time", path: "Path" };

let page = null;
let condition = { bases: [] };
let loads = 0;
let isPlaying = false;
let timer;

const address = () => ({ view: "overview", ...Object.fromEntries(new URLSearchParams(location.search)) });
const settled = () => ({ ...address(), ...page?.settled });
const href = (target) => `/?${new URLSearchParams(Object.entries(target).filter(([, value]) => value))}`;
const viewOf = ({ kind, label, key }) => ({ view: kind === "bot" ? "person" : kind, name: label, key });

const graph = new Graph((node) => node.kind !== "other" && go(viewOf(node)), chooseTie);

function go(target, replaces = false) {
  history[replaces ? "replaceState" : "pushState"](null, "", href(target));
  if (target.view !== "time") play(false);
  return load();
}

// Over time keeps the choices that the server made, so that changing a switch does not move the slider.
function change(changes, replaces) {
  const before = address().view === "time" ? { ...page?.settled, ...address() } : address();
  return go({ ...before, source: "", target: "", ...changes }, replaces);
}

function link(text, target, isCurrent = false) {
  const onclick = (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    go(target);
  };
  return html("a", { href: href(target), "aria-current": isCurrent, onclick }, text);
}

async function load() {
  const turn = ++loads;
  const asked = address();
  clearTimeout(timer);
  byId("views").replaceChildren(...Object.entries(VIEWS).map(([view, text]) => link(text, { view }, view === asked.view)));
  document.body.ariaBusy = "true";
  const held = { error: "This query came from a link on another site. Read it, then press Run." };
  const answer = "held" in asked ? held : await ask("view", asked);
  if (turn !== loads) return;
  byId("query-error").hidden = true;
  if (answer.is_gone) {
    play(false);
    showNotes([answer.error]);
  } else if (answer.is_busy) {
    showNotes([`${answer.error} This page follows when it has finished.`]);
    timer = setTimeout(load, 1000);
    return;
  } else if (answer.error) showError(answer, asked);
  else {
    ({ page, condition } = answer);
    show();
  }
  document.body.ariaBusy = "false";
}

function showError({ error, is_empty: isEmpty }, asked) {
  play(false);
  const isQuery = asked.view === "query" && !isEmpty;
  // A mistake in a query leaves the last drawing where it is.
  if (!isQuery || !page) {
    page = { title: isEmpty ? "Nothing to show yet" : VIEWS[asked.view] ?? asked.name ?? (isQuery ? "Query" : "Not found"), caption: "", sql: "", notes: [] };
    show(isQuery ? "" : error);
  }
  if (isEmpty) byId("controls").replaceChildren();
  if (isQuery) {
    byId("sql").value = asked.sql ?? "";
    byId("query-error").replaceChildren(...prose(error));
    byId("query-error").hidden = false;
  }
}

function show(error = "") {
  const now = (page.address = settled());
  const { picture, timeline } = page;
  document.title = `${fullTitle()} \u00b7 ghnet`;
  byId("title").textContent = byId("title").title = page.title;
  byId("caption").textContent = byId("caption").title = now.view === "path" && !picture ? "" : page.caption;
  byId("simulated").hidden = !condition.is_simulated;
  byId("sql").value = page.sql;
  byId("png").disabled = byId("graphml").disabled = !picture?.ties.length;

  // The controls are not redrawn while the waves play, so that an open menu stays open.
  const signature = JSON.stringify([{ ...now, at: "", source: "", target: "" }, condition.bases]);
  if (byId("controls").dataset.signature !== signature) {
    const focused = document.activeElement.id;
    byId("controls").dataset.signature = signature;
    byId("controls").replaceChildren(...controls(now, condition.bases, change, link));
    byId(focused)?.focus();
  }

  const nothing = timeline ? "No ties in this wave." : "Nothing to draw here.";
  const message = error || (picture ? (picture.ties.length ? "" : nothing) : page.table ? "" : page.caption);
  byId("message").hidden = !message;
  byId("message").replaceChildren(...prose(message));
  byId("controls").hidden = Boolean(page.table);
  byId("table").hidden = !page.table;
  byId("table").replaceChildren(page.table ? table(page.table) : "");
  showNotes(notes());
  showTimeline(timeline);
  graph.draw(picture, { frame: timeline ? now.key : loads, basis: now.basis, isWave: Boolean(timeline) });
  showTie(graph.ties.find((tie) => tie.source.key === now.source && tie.target.key === now.target));
}

const fullTitle = () => (page.timeline ? `${page.title}, ${page.timeline.waves[page.timeline.number][2]}` : page.title);

function fileName() {
  const { show: tab, context, directed, bots } = page.address;
  return [fullTitle(), tab, context, isOn(directed) && "directed", isOn(bots) && "bots"].filter(Boolean).join(" ");
}

function notes() {
  const { ties, left_out: leftOut } = page.picture ?? {};
  return [
    ...page.notes,
    leftOut && `Showing the strongest ${counted(ties.length, "tie")}. Left out: ${leftOut.toLocaleString("en")}.`,
    condition.is_stale && "The workspace has changed since it was built. Run `ghnet build` to see that here.",
  ].filter(Boolean);
}

function showNotes(texts) {
  byId("notes").replaceChildren(...texts.map((text) => html("p", {}, ...prose(text))));
}

function showTimeline(timeline) {
  byId("timeline").hidden = !timeline;
  if (!timeline) return;
  const { waves, number } = timeline;
  Object.assign(byId("slider"), { max: waves.length - 1, value: number, ariaValueText: waves[number][2] });
  byId("wave").textContent = waves[number][2];
  byId("series").replaceChildren(...seriesCharts(timeline, (at) => change({ at }, true)));
  if (isPlaying && number === waves.length - 1) play(false);
  if (isPlaying) timer = setTimeout(() => step(number + 1), WAVE_MILLISECONDS);
}

const step = (number) => change({ at: page.timeline.waves[number][0] }, true);

function play(is) {
  isPlaying = is;
  clearTimeout(timer);
  byId("play").textContent = is ? "Pause" : "Play";
}

function chooseTie(tie) {
  if (!page?.picture) return;
  if (tie) play(false);
  const before = page.timeline ? page.address : address();
  history.replaceState(null, "", href({ ...before, source: tie?.source.key, target: tie?.target.key }));
  showTie(tie);
}

function showTie(tie) {
  graph.choose(tie);
  if (tie) listActs(graph, tie, page.address, (node) => link(node.label, viewOf(node)), () => chooseTie(null));
  else listTies(graph, page.picture, chooseTie);
}

byId("searches").append(
  searchBox("person", "Find a person", (name, key) => go({ view: "person", name, key })),
  searchBox("repository", "Find a repository", (name, key) => go({ view: address().view === "time" ? "time" : "repository", name, key })),
  searchBox("language", "Find a language", (name) => go({ view: "language", name })),
);
byId("slider").addEventListener("input", () => step(Number(byId("slider").value)));
byId("play").addEventListener("click", () => {
  play(!isPlaying);
  if (isPlaying) step((page.timeline.number + 1) % page.timeline.waves.length);
});
byId("query").addEventListener("submit", (event) => {
  event.preventDefault();
  const { ties, basis, directed } = page?.address ?? address();
  go({ view: "query", sql: byId("sql").value, ties, basis, directed: (page?.picture?.is_directed ?? isOn(directed)) && "1" });
});
byId("sql").addEventListener("focus", () => play(false));
byId("sql").addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) byId("query").requestSubmit();
});
byId("png").addEventListener("click", async () => {
  const title = fullTitle() + (condition.is_simulated ? " (simulated data)" : "");
  save(fileName(), "png", await png(title, [page.caption, ...notes()]));
});
byId("graphml").addEventListener("click", async () => {
  const { text, error } = await ask("graphml", page.address);
  if (error) showNotes([error]);
  else save(fileName(), "graphml", new Blob([text], { type: "application/xml" }));
});
byId("panel").addEventListener("keydown", (event) => event.key === "Escape" && chooseTie(null));
addEventListener("popstate", () => {
  play(false);
  load();
});
load();
