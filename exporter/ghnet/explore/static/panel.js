// The panel beside the drawing, which lists the strongest ties or what is behind one tie.
import { byId, counted, html, number } from "./dom.js";
import { kindText, ruleOf, tieStyle, weightText } from "./marks.js";

const LISTED = 100;
const panel = byId("panel");
let showing = 0;

function show(title, action, ...content) {
  panel.replaceChildren(html("div", { class: "bar" }, html("h2", {}, title), action), ...content);
  panel.scrollTop = 0;
  return ++showing;
}

// The line under a list that is not whole. `more` adds rows to the list, and the first of them gets the focus.
function rest(list, total, more) {
  const line = html("p", { class: "rest" });
  const onclick = async () => {
    const first = list.children.length;
    line.querySelector("button").disabled = true;
    await more();
    line.replaceWith(rest(list, total, more));
    list.children[first]?.querySelector("a, button").focus();
  };
  if (list.children.length >= total) return line;
  line.append(`These are ${number(list.children.length)} of ${number(total)}.`, html("button", { id: "more", onclick }, "Show more"));
  return line;
}

// `focused` is a tie whose row gets the focus.
export function listTies(graph, picture, onTie, focused) {
  if (!picture?.ties.length) return show(picture ? "Ties" : "", "", html("p", {}, picture ? "None in this view." : ""));
  const place = ({ kind }) => (kind === "contains" ? 2 : kind === "file only" ? 0 : 1);
  const ties = graph.ties.toSorted((a, b) => place(a) - place(b) || b.weight - a.weight);
  // A node that is at one end of every tie is not repeated in each row.
  const hub = picture.focus.find((key) => ties.every((tie) => tie.source.key === key || tie.target.key === key));
  const isLayered = new Set(ties.map((tie) => ruleOf(tie.kind)).filter(Boolean)).size > 1 || ties.some((tie) => kindText(tie.kind));
  const row = (tie) => {
    const other = [tie.source, tie.target].find((end) => end.key !== hub);
    const bar = html("i");
    Object.assign(bar.style, { width: `calc(${tie.share} * (100% - 8px))`, background: isLayered ? tieStyle(tie.kind).stroke : "" });
    const events = { onclick: () => onTie(tie), onpointerenter: () => graph.light(tie), onpointerleave: () => graph.light(null) };
    const name = html("span", {}, hub && other ? other.label : graph.name(tie));
    const weight = html("b", {}, tie.kind === "contains" || isLayered ? weightText(tie) : number(tie.weight));
    return html("li", {}, html("button", { title: graph.describe(tie).join(": "), ...events }, name, weight, bar));
  };
  const list = html("ol", {}, ...ties.slice(0, Math.max(LISTED, ties.indexOf(focused) + 1)).map(row));
  const more = () => list.append(...ties.slice(list.children.length, list.children.length + 5 * LISTED).map(row));
  const size = html("span", { id: "size" }, `${counted(picture.nodes.length, "node")}, ${counted(ties.length, "tie")}`);
  show("Strongest ties", size, list, rest(list, ties.length, more));
  list.children[ties.indexOf(focused)]?.firstChild.focus();
}

export async function listBehind(graph, tie, views, linkTo, onClose, takesFocus) {
  const { address, page } = views.shown;
  const ends = [tie.source, tie.target].filter((end) => end.kind !== "other").flatMap((end) => [" \u00b7 ", linkTo(end)]);
  const close = html("button", { onclick: onClose, "aria-label": "Back to the ties" }, "Back");
  const weight = weightText(tie, page.settled.basis ?? address.basis);
  const said = { knows: `${tie.target.label} made ${weight} in the repositories that the two share`, "": `Weight ${weight}` };
  const summary = html("p", {}, Object.hasOwn(said, tie.kind) ? said[tie.kind] : [weight, kindText(tie.kind)].filter(Boolean).join(", "), ...ends);
  graph.light(null);
  const turn = show(graph.name(tie), close, summary);
  if (takesFocus) close.focus({ preventScroll: true });
  if (!["person", "bot"].includes(tie.source.kind) || ["language", "other"].includes(tie.target.kind)) return;

  const list = html("ol", { id: "acts" });
  const more = async () => {
    const answer = await views.askAbout("behind", { kind: tie.kind, skip: list.children.length });
    if (turn !== showing || !answer) return;
    if (answer.error) return void panel.append(html("p", {}, answer.error));
    list.append(...answer.items.map(({ title, link, url, detail }) => html("li", { class: "act" },
      html("span", {}, title),
      html("a", { href: url, target: "_blank", rel: "noopener noreferrer" }, `${link} \u2197`),
      html("small", {}, detail),
    )));
    return answer.total;
  };
  const total = await more();
  if (total === undefined) return;
  if (!page.timeline) {
    const whose = tie.target.kind === "repository" ? "their comments, reviews and closes there" : "comments, reviews and closes between the two";
    panel.append(html("p", {}, `All ${whose}, whatever this view counts: ${number(total)}.`));
  }
  panel.append(list, rest(list, total, more));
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
