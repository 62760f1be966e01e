// Joins the parts of the page to the view that is shown.
import { Controls, isOn } from "./controls.js";
import { ask, byId, counted, html, prose, refill } from "./dom.js";
import { Editor } from "./editor.js";
import { Graph } from "./graph.js";
import { ruleOf } from "./marks.js";
import { showMeasures } from "./measures.js";
import { listBehind, listTies, table } from "./panel.js";
import { Player } from "./player.js";
import { png, save } from "./saving.js";
import { searchBox } from "./search.js";
import { seriesCharts } from "./series.js";
import { href, inAddressBar, settingsOf, Views } from "./views.js";

const POLL_MILLISECONDS = 1500;
const VIEWS = { overview: "Overview", time: "Over time", path: "Path" };

const views = new Views();
const viewOf = ({ kind, label, key }) => ({ view: kind === "bot" ? "person" : kind, name: label, key });
const graph = new Graph((node) => node.kind !== "other" && views.open(viewOf(node)), chooseTie);
const controls = new Controls((changes) => views.change(changes), link);
const player = new Player((at) => views.change({ at }, { replaces: true }));
const editor = new Editor(runQuery, () => player.pause());
// The workspace as last heard of, and why the view that was last asked for is not the one shown.
let workspace = {};
let refusal = "";

function link(text, target, isCurrent = false) {
  const onclick = (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    player.pause();
    views.open(target);
  };
  return html("a", { href: href(target), "aria-current": isCurrent, onclick }, text);
}

function runQuery(sql) {
  const { address = views.address, page } = views.shown ?? {};
  const { ties, basis } = { ...address, ...page?.settled };
  const isDirected = page?.picture?.is_directed ?? isOn(address.directed);
  views.open({ view: "query", sql, ties, basis, directed: isDirected && "1" }, { isTrial: true });
}

function show({ address, page, error, is_empty: isEmpty, condition = { bases: [] } }) {
  [workspace, refusal] = [condition, ""];
  const focused = document.activeElement;
  const isWrongQuery = error && address.view === "query" && !isEmpty;
  const { picture, timeline } = page ?? {};
  const title = page?.title ?? (isEmpty ? "Nothing to show yet" : VIEWS[address.view] ?? address.name ?? "Query");
  document.title = `${page ? fullTitle() : title} \u00b7 ghnet`;
  byId("title").textContent = byId("title").title = title;
  byId("caption").textContent = byId("caption").title = picture || page?.table ? page.caption : "";
  byId("simulated").hidden = !condition.is_simulated;
  byId("workspace").textContent = condition.workspace?.split(/[\\/]/).slice(-2).join("/") ?? "";
  byId("workspace").title = condition.workspace ?? "";
  byId("png").disabled = byId("graphml").disabled = !picture?.ties.length;
  refill(byId("views"), Object.entries(VIEWS).map(([view, text]) => link(text, view === address.view ? address : { view }, view === address.view)));
  controls.show(address, page, condition, Boolean(isEmpty || page?.table || (error && !(address.view in VIEWS))));
  editor.show(page?.sql ?? address.sql ?? "", isWrongQuery ? said(error) : null);

  const message = page ? (picture ? !picture.ties.length && page.why_empty : !page.table && page.caption) : !isWrongQuery && error;
  byId("message").hidden = !message;
  byId("message").replaceChildren(...said(message || ""));
  byId("table").hidden = !page?.table;
  byId("table").replaceChildren(page?.table ? table(page.table) : "");
  showNotes();

  byId("timeline").hidden = !timeline;
  player.show(timeline);
  if (timeline) {
    byId("series").replaceChildren(...seriesCharts(timeline, (at) => views.change({ at }, { replaces: true })));
    showMeasures(views);
  }
  // The zoom is kept through a repository's waves, and when a view is drawn again from a newer build.
  const frame = timeline ? address.key : href({ ...address, source: "", target: "", kind: "" });
  graph.draw(picture, { frame, basis: page?.settled.basis ?? address.basis, isWave: Boolean(timeline), colour: address.colour });
  const isChosen = ({ source, target, kind }) =>
    source.key === address.source && target.key === address.target && (!address.kind || kind === address.kind);
  showTie(graph.ties.find(isChosen));
  if (focused?.isConnected === false && document.activeElement === document.body) byId("title").focus({ preventScroll: true });
}

const said = (text) => prose(text, workspace.command);

function fullTitle() {
  const { title, timeline } = views.shown.page;
  return timeline ? `${title}, ${timeline.waves[timeline.number][2]}` : title;
}

function fileName() {
  const { show: tab, rule, beside, context, bots } = views.shown.address;
  const words = [tab, (rule !== "author" || beside) && rule, beside, context, views.shown.page.picture.is_directed && "directed"];
  return [fullTitle(), ...words, isOn(bots) && "bots"].filter(Boolean).join(" ");
}

function notesOfView() {
  const { notes = [], picture } = views.shown?.page ?? {};
  if (!picture?.left_out) return notes;
  const [kinds, count] = [new Set(picture.ties.map(([, , , kind]) => kind)), counted(picture.ties.length, "tie")];
  const sort = views.shown.page.timeline && ruleOf([...kinds][0]) ? "rule" : "kind";
  const silent = sort === "rule" && kinds.has("file only") ? ", and of the pairs with only a file tie" : "";
  const drawn = kinds.size > 1 ? `${count}, the strongest of each ${sort}${silent}` : `the strongest ${count}`;
  return [...notes, `Showing ${drawn}. Left out: ${picture.left_out.toLocaleString("en")}.`];
}

function showNotes() {
  const changing = workspace.is_busy
    ? "Another command is writing to the workspace. This is the last finished build, and the page follows the next."
    : workspace.is_stale && "The workspace has changed since it was built. Run `ghnet build`, and this page follows.";
  const texts = [refusal || workspace.error, ...notesOfView(), !views.shown?.is_empty && changing].filter(Boolean);
  // Redrawing the same notes would undo a selection of their text.
  if (byId("notes").dataset.texts === texts.join()) return;
  byId("notes").dataset.texts = texts.join();
  byId("notes").replaceChildren(...texts.map((text) => html("p", {}, ...said(text))));
}

function refuse({ address, error, is_busy: isBusy, is_gone: isGone }) {
  player.pause();
  player.show(views.shown.page?.timeline);
  controls.show(views.shown.address, views.shown.page, workspace, byId("controls").hidden);
  if (address.view === "query" && !isBusy && !isGone) return editor.showError(said(error));
  refusal = isBusy ? `${error} This page follows when it has finished.` : error;
  showNotes();
}

function chooseTie(tie) {
  if (!views.shown?.page?.picture) return;
  if (tie) player.pause();
  views.choose(tie);
}

function showTie(tie, takesFocus = false) {
  const before = graph.choose(tie);
  if (tie) listBehind(graph, tie, views, (node) => link(node.label, viewOf(node)), () => chooseTie(null), takesFocus);
  else listTies(graph, views.shown.page?.picture, chooseTie, takesFocus && before);
}

async function follow() {
  const state = document.hidden ? null : await ask("state", {});
  if (state && (!state.error || state.is_gone)) {
    workspace = { ...workspace, error: "", ...state };
    showNotes();
    if (!state.error) views.follow(state);
  }
  setTimeout(follow, POLL_MILLISECONDS);
}

function search(kind, target) {
  return searchBox(kind, `Find a ${kind}`, (name, key, input) => {
    input.value = "";
    player.pause();
    views.open({ ...target(), name, key });
  });
}

views.addEventListener("shown", ({ detail }) => show(detail));
views.addEventListener("refused", ({ detail }) => refuse(detail));
views.addEventListener("chosen", ({ detail }) => showTie(detail, true));
byId("searches").append(
  search("person", () => ({ view: "person" })),
  search("repository", () => ({ view: views.address.view === "time" ? "time" : "repository", ...settingsOf(views.address) })),
  search("language", () => ({ view: "language" })),
);
byId("png").addEventListener("click", async () => {
  const title = fullTitle() + (workspace.is_simulated ? " (simulated data)" : "");
  const chosen = graph.chosen && `The dark tie is ${graph.describe(graph.chosen).join(": ")}.`;
  try {
    save(fileName(), "png", await png(title, [views.shown.page.caption, ...notesOfView(), chosen].filter(Boolean)));
  } catch {
    refuse({ address: {}, error: "The browser could not make this picture. Download it as GraphML." });
  }
});
byId("graphml").addEventListener("click", async () => {
  const name = fileName();
  const { text, error } = await ask("graphml", views.shown.page.picture);
  if (error) refuse({ address: {}, error });
  else save(name, "graphml", new Blob([text], { type: "application/xml" }));
});
addEventListener("keydown", ({ key, target }) => key === "Escape" && graph.chosen && !target.matches("[type=search], textarea") && chooseTie(null));
addEventListener("popstate", () => {
  player.pause();
  views.open(inAddressBar(), { replaces: true });
});
// A build may have finished while no page was open.
await ask("state", {});
await views.open(inAddressBar(), { replaces: true });
setTimeout(follow, POLL_MILLISECONDS);
