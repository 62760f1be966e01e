// How nodes, ties and the legend look. All is in attributes, so that a saved picture needs no style sheet.
import { counted, number, svg } from "./dom.js";

// Okabe and Ito's colours, which stay apart under each kind of colour blindness.
const COLOURS = ["#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#f0e442"];
const GREY = "#aab3c0";
export const INK = "#1c2534";
export const FONT = 'Inter, "Segoe UI", Roboto, "Helvetica Neue", Arial, sans-serif';

const UNITS = {
  acts: "act",
  knows: "contribution",
  contributes: "contribution",
  co_contributes: "contribution",
  codes_in: "contribution",
  is_active_in: "contribution",
};

export function weightText({ weight, kind }, basis) {
  if (kind === "contains") return weight > 1 ? counted(weight, "byte") : "main language";
  if (!Object.hasOwn(UNITS, kind)) return number(weight);
  return counted(weight, UNITS[kind] === "contribution" && basis === "commits" ? "commit" : UNITS[kind]);
}

// A community keeps its colour in every view. Any colours left over go to the largest others on show.
export function palette(nodes, isFixed) {
  const sizes = new Map();
  for (const { community } of nodes) if (community) sizes.set(community, (sizes.get(community) ?? 0) + 1);
  const colours = new Map([...sizes.keys()].filter((n) => n <= COLOURS.length).map((n) => [n, COLOURS[n - 1]]));
  const free = isFixed ? [] : COLOURS.filter((_, at) => !colours.has(at + 1));
  for (const [community] of [...sizes].sort((a, b) => b[1] - a[1] || a[0] - b[0])) {
    if (!colours.has(community) && free.length) colours.set(community, free.shift());
  }
  return colours;
}

// A shape around the origin.
export function outline(kind, r) {
  if (kind === "repository") return `M${-r} ${-r}H${r}V${r}H${-r}Z`;
  if (kind === "language") return `M0 ${-1.3 * r}L${1.3 * r} 0 0 ${1.3 * r} ${-1.3 * r} 0Z`;
  if (kind === "bot") return `M0 ${-1.2 * r}L${1.2 * r} ${r}H${-1.2 * r}Z`;
  return `M${-r} 0a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0Z`;
}

export function paint(kind, colour) {
  const fill = { repository: "#334155", language: "white", bot: "white" }[kind] ?? colour ?? GREY;
  const isHollow = fill === "white";
  return { fill, stroke: isHollow ? "#334155" : "white", "stroke-width": isHollow ? 1.6 : 1, "stroke-linejoin": "round" };
}

const ruler = document.createElement("canvas").getContext("2d");

export function textWidth(text, size, weight = 400) {
  ruler.font = `${weight} ${size}px ${FONT}`;
  return ruler.measureText(text).width;
}

// Returns the legend and its height. It wraps to the width.
export function legend(picture, colours, width, isWave) {
  const kinds = new Set(picture.nodes.map((node) => node.kind));
  const mark = (kind, r, colour, x = 6) =>
    svg("path", { d: outline(kind, r), transform: `translate(${x})`, ...paint(kind, colour) });
  const line = (y, size) => svg("path", { d: `M0 ${y}h14`, stroke: "#8492a6", "stroke-width": size });
  const entries = [];
  if (kinds.has("person")) {
    entries.push([isWave ? "Influence over all time" : "Influence", 22, mark("person", 3, GREY, 3), mark("person", 7, GREY, 14)]);
    const listed = [...colours].sort((a, b) => a[0] - b[0]);
    if (listed.length) entries.push(["Community", -12]);
    for (const [community, colour] of listed) entries.push([String(community), 11, mark("person", 5.5, colour)]);
    const isGrey = picture.nodes.some((node) => node.kind === "person" && !colours.has(node.community));
    if (isGrey) entries.push([listed.length ? "other or none" : "No community", 11, mark("person", 5.5)]);
  }
  for (const [kind, name] of Object.entries({ repository: "Repository", language: "Language", bot: "Bot" })) {
    if (kinds.has(kind)) entries.push([name, 13, mark(kind, 4.5)]);
  }
  if (picture.idle.length) entries.push(["No tie in this wave", 10, mark("person", 2.5, "#ccd3dd")]);
  entries.push(["Weight", 15, line(-4, 1), line(3, 4)]);

  const group = svg("g", { class: "legend", "font-size": 12, fill: "#5b687c" });
  let [x, y] = [20, 13];
  for (const [text, room, ...marks] of entries) {
    const start = Math.max(room, -4) + 4;
    const length = start + textWidth(text, 12);
    if (x + length > width - 12) [x, y] = [20, y + 20];
    group.append(svg("g", { transform: `translate(${x} ${y})` }, ...marks, svg("text", { x: start, y: 4 }, text)));
    x += length + (/^(\d+|Community)$/.test(text) ? 8 : 18);
  }
  group.prepend(svg("rect", { width, height: y + 15, fill: "white" }));
  return [group, y + 15];
}
