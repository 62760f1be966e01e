// The legend under a drawing.
import { svg } from "./dom.js";
import { colourOf, communityColour, GREY, isByGroup, kindText, outline, paint, ROLES, scaleOf, textWidth, tieStyle, weightText } from "./marks.js";

export const IDLE = { stroke: "#dce1e9", "stroke-width": 4 };
export const CUT = { stroke: "#7d8aa0", "stroke-width": 5 };

const mark = (kind, r, colour, x = 6) => svg("path", { d: outline(kind, r), transform: `translate(${x})`, ...paint(kind, colour) });
const line = (width, kind = "") => svg("path", { d: "M0 0h16", "stroke-width": width, ...tieStyle(kind) });
// `room` is the width of its marks, and `gap` the space after it.
const entry = (text, room, marks, gap = 16) => ({ text, room, marks, gap });

// Returns the legend and its height. It wraps to the width.
export function legend({ picture, ties, basis, isWave, colour }, width) {
  const kinds = new Set(picture.nodes.map((node) => node.kind));
  const entries = kinds.has("person") ? ofPeople(picture.nodes.filter((node) => node.kind === "person"), colour, isWave, picture.groups) : [];
  for (const [kind, name] of Object.entries({ repository: "Repository", language: "Language", bot: "Bot" })) {
    if (kinds.has(kind)) entries.push(entry(name, 13, [mark(kind, 4.5)]));
  }
  if (picture.idle.length) entries.push(entry("No tie in this wave", 10, [mark("person", 2.5, "#ccd3dd")]));
  if (picture.cut.length) entries.push(entry("Ties left out", 10, [mark("person", 3, CUT.stroke)]));
  entries.push(...ofTies(ties, basis));

  const group = svg("g", { class: "legend", "font-size": 12, fill: "#5b687c" });
  let [x, y] = [20, 13];
  for (const { text, room, marks, gap } of entries) {
    const start = room && room + 4;
    const length = start + textWidth(text, 12);
    if (x + length > width - 12) [x, y] = [20, y + 18];
    group.append(svg("g", { transform: `translate(${x} ${y})` }, ...marks, svg("text", { x: start, y: 4 }, text)));
    x += length + gap;
  }
  group.prepend(svg("rect", { width, height: y + 13, fill: "white", "fill-opacity": 0.85 }));
  return [group, y + 13];
}

function ofPeople(people, by, isWave, groups) {
  const entries = [entry(isWave ? "Influence over all time" : "Influence", 22, [mark("person", 3, GREY, 3), mark("person", 7, GREY, 14)])];
  const hasGrey = people.some((node) => !colourOf(node, by, groups));
  if (isByGroup(by)) {
    const drawn = groups.filter((group) => people.some((node) => node.group === group));
    entries.push(...drawn.map((group) => entry(group.slice(0, 30), 11, [mark("person", 5.5, colourOf({ group }, by, groups))], 10)));
    const hasOthers = people.some((node) => node.group !== null && !groups.includes(node.group));
    return hasGrey ? [...entries, entry(hasOthers ? "other or not known" : "not known", 11, [mark("person", 5.5)])] : entries;
  }
  if (by === "role") {
    entries.push(...Object.entries(ROLES).map(([role, colour]) => entry(role, 11, [mark("person", 5.5, colour)], 10)));
    return hasGrey ? [...entries, entry("none known", 11, [mark("person", 5.5)])] : entries;
  }
  const listed = [...new Set(people.map((node) => node.community))].filter(communityColour).sort((a, b) => a - b);
  if (listed.length) entries.push(entry("Community", 0, [], 6));
  entries.push(...listed.map((number) => entry(String(number), 11, [mark("person", 5.5, communityColour(number))], 7)));
  const grey = people.some((node) => node.community) ? "other or none" : "No community";
  if (hasGrey) entries.push(entry(listed.length ? grey : grey.replace("other", "Small community"), 11, [mark("person", 5.5)]));
  else entries.at(-1).gap = 16;
  return entries;
}

// The lightest and the heaviest tie of each scale, at the widths that they are drawn with.
function ofTies(ties, basis) {
  const scales = [...Map.groupBy(ties.filter(({ kind }) => kind !== "contains"), ({ kind }) => scaleOf(kind)).values()].slice(0, 3);
  const weights = scales.flatMap((ofScale) => {
    const sorted = ofScale.toSorted((a, b) => a.weight - b.weight);
    const [least, most] = [sorted[0], sorted.at(-1)];
    const heaviest = entry(weightText(most, basis), 16, [line(most.width)]);
    return least.weight < most.weight ? [entry(weightText({ ...least, kind: "" }), 16, [line(least.width)], 7), heaviest] : [heaviest];
  });
  const kinds = new Map(ties.map(({ kind }) => [kindText(kind), kind]).filter(([text]) => text).sort());
  const classes = [...kinds].map(([text, kind]) => entry(text[0].toUpperCase() + text.slice(1), 16, [line(3, kind)]));
  return [...(weights.length ? [entry("Weight", 0, [], 6)] : []), ...weights, ...classes];
}
