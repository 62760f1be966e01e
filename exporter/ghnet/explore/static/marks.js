// How nodes and ties look. All is in attributes, so that a saved picture needs no style sheet.
import { counted, number } from "./dom.js";

// Okabe and Ito's colours, which stay apart under each kind of colour blindness, then lighter and darker ones of them.
const HUES = ["#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#f0e442"];
const mixed = (towards, share) => (hue) =>
  `#${hue.match(/\w\w/g).map((part) => Math.round(parseInt(part, 16) * (1 - share) + towards * share).toString(16).padStart(2, "0")).join("")}`;
const COLOURS = [...HUES, ...HUES.map(mixed(0, 0.45)), ...HUES.map(mixed(255, 0.4))];
export const ROLES = { core: HUES[0], periphery: "#a6d4f0", newcomer: HUES[1] };
export const GREY = "#aab3c0";
export const INK = "#1c2534";
export const FONT = 'Inter, "Segoe UI", Roboto, "Helvetica Neue", Arial, sans-serif';

const RULES = { author: ["act"], reply: ["reply", "replies"], thread: ["thread"], file: ["file"], line: ["line"] };
const CONTRIBUTIONS = ["knows", "contributes", "co_contributes", "codes_in", "is_active_in"];
const ALONE = { author: HUES[2], reply: HUES[3], thread: HUES[4], file: HUES[5], line: HUES[1] };

// With two rules, a kind is a rule and a word for whether the pair has the other tie too, as in `file only`.
export function ruleOf(kind) {
  const [rule] = kind.split(" ");
  return Object.hasOwn(RULES, rule) ? rule : "";
}

// Ties of one scale have weights that can be compared.
export const scaleOf = (kind) => ruleOf(kind) || (kind === "co_contributes" ? "contributes" : kind);

export function weightText({ weight, kind }, basis) {
  if (kind === "contains") return weight > 1 ? counted(weight, "byte") : "main language";
  if (ruleOf(kind)) return counted(weight, ...RULES[ruleOf(kind)]);
  return CONTRIBUTIONS.includes(kind) ? counted(weight, basis === "commits" ? "commit" : "contribution") : number(weight);
}

export function kindText(kind) {
  const texts = { only: `only a ${ruleOf(kind)} tie`.replace("a a", "an a"), both: "both ties", unlinked: "no account" };
  return (ruleOf(kind) && texts[kind.split(" ")[1]]) || "";
}

export function tieStyle(kind) {
  if (ruleOf(kind) && kind.endsWith(" only")) return { stroke: ALONE[ruleOf(kind)], "stroke-opacity": kind === "file only" ? 0.95 : 0.55 };
  const dashes = kind === "contains" ? "5 4" : kind === "file unlinked" && "1 4";
  return { stroke: "#8492a6", ...(dashes && { "stroke-dasharray": dashes }) };
}

// A community's colour depends on its number alone, so it is the same in every view.
export const communityColour = (community) => COLOURS[community - 1];

export const isByGroup = (by) => Boolean(by) && by !== "role" && by !== "community";

// `groups` are the organisations, or an attribute's values, in the order of their colours.
export function colourOf(node, by, groups) {
  if (isByGroup(by)) return COLOURS[groups.indexOf(node.group)];
  return by === "role" ? ROLES[node.role] : communityColour(node.community);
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
