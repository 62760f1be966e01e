// The panel beside the drawing, which lists the strongest ties or the acts behind one tie.
import { ask, byId, counted, html, number } from "./dom.js";
import { weightText } from "./marks.js";

const LISTED = 100;
const panel = byId("panel");
let showing = 0;

function show(title, action, ...content) {
  panel.replaceChildren(html("div", { class: "bar" }, html("h2", {}, title), action), ...content);
  panel.scrollTop = 0;
  return ++showing;
}

export function listTies(graph, picture, onTie) {
  if (!picture?.ties.length) return show(picture ? "Ties" : "", "", html("p", {}, picture ? "None in this view." : ""));
  const ties = graph.ties.toSorted((a, b) => (a.kind === "contains") - (b.kind === "contains") || b.weight - a.weight);
  // A node that is at one end of every tie is not repeated in each row.
  const hub = picture.focus.find((key) => ties.every((tie) => tie.source.key === key || tie.target.key === key));
  const rows = ties.slice(0, LISTED).map((tie) => {
    const other = [tie.source, tie.target].find((end) => end.key !== hub);
    const bar = html("i");
    bar.style.width = `calc(${tie.share} * (100% - 8px))`;
    const events = { onclick: () => onTie(tie), onpointerenter: () => graph.light(tie), onpointerleave: () => graph.light(null) };
    const name = hub && other ? other.label : graph.name(tie);
    const weight = tie.kind === "contains" ? weightText(tie) : number(tie.weight);
    return html("li", {}, html("button", { title: graph.name(tie), ...events }, html("span", {}, name), html("b", {}, weight), bar));
  });
  const size = html("span", { id: "size" }, `${counted(picture.nodes.length, "node")}, ${counted(ties.length, "tie")}`);
  show("Strongest ties", size, html("ol", {}, ...rows));
}

export async function listActs(graph, tie, address, linkTo, onClose) {
  const ends = [tie.source, tie.target].filter((end) => end.kind !== "other").flatMap((end) => [" \u00b7 ", linkTo(end)]);
  const close = html("button", { onclick: onClose, "aria-label": "Back to the ties" }, "Back");
  const weight = weightText(tie, address.basis);
  const said = { knows: `${tie.target.label} made ${weight} in the repositories that the two share`, "": `Weight ${weight}` };
  const summary = html("p", {}, Object.hasOwn(said, tie.kind) ? said[tie.kind] : weight, ...ends);
  graph.light(null);
  const turn = show(graph.name(tie), close, summary);
  close.focus({ preventScroll: true });
  if (!["person", "bot"].includes(tie.source.kind) || ["language", "other"].includes(tie.target.kind)) return;
  const answer = await ask("acts", { ...address, source: tie.source.key, target: tie.target.key });
  if (turn !== showing) return;
  if (answer.error) return panel.append(html("p", {}, answer.error));
  if (address.view !== "time") {
    const whose = tie.target.kind === "repository" ? "their comments, reviews and closes there" : "comments, reviews and closes between the two";
    panel.append(html("p", {}, `All ${whose}, whatever this view counts: ${number(answer.total)}.`));
  }
  if (answer.total > answer.acts.length) panel.append(html("p", {}, `These are the latest ${answer.acts.length}.`));
  panel.append(html("ol", { id: "acts" }, ...answer.acts.map((act) => html("li", { class: "act" },
    html("span", {}, `${act.source} \u2192 ${act.target ?? "unknown"}`),
    html("a", { href: act.url, target: "_blank", rel: "noopener noreferrer" }, `${act.label || "GitHub"} \u2197`),
    html("small", {}, [act.kind, address.view !== "time" && act.repository, `${act.at} UTC`].filter(Boolean).join(" \u00b7 ")),
  ))));
}

export function table({ columns, rows }) {
  const isNumber = columns.map((_, at) => rows.every((row) => row[at] === null || typeof row[at] === "number"));
  const cell = (tag) => (value, at) =>
    html(tag, { class: `${isNumber[at] ? "number" : ""} ${value === null ? "null" : ""}`, title: value }, String(value));
  return html("table", {},
    html("thead", {}, html("tr", {}, ...columns.map(cell("th")))),
    html("tbody", {}, ...rows.map((row) => html("tr", {}, ...row.map(cell("td"))))),
  );
}
