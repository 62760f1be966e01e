// Labels as many nodes as there is room for. The leading ones always get theirs, on a line if need be.
import { svg } from "./dom.js";
import { INK, textWidth } from "./marks.js";

const AT_MOST = 48;
const TRIED = 300;
const HEIGHT = 14;
const BESIDE = 8;
const DIRECTIONS = [[0, 1], [0, -1], [1, 0], [-1, 0], [0.7, 0.7], [-0.7, 0.7], [0.7, -0.7], [-0.7, -0.7]];
const REACHES = [2, 12, 24, 40, 64, 96];

const meets = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
const nearestPoint = (box, { px, py }) => [Math.min(Math.max(px, box.left), box.right), Math.min(Math.max(py, box.top), box.bottom)];

// From the node's rim to the box. It is negative where they overlap.
function distance(box, node) {
  const [x, y] = nearestPoint(box, node);
  return Math.hypot(x - node.px, y - node.py) - node.pr;
}

function boxAt(node, length, [dx, dy], reach, width) {
  const away = node.pr * (node.kind === "language" ? 1.3 : 1) + reach;
  const wanted = node.px + dx * away + (Math.sign(dx) - 1) * length / 2;
  // Above or below its node, a label can slide in from the edge.
  const left = dx ? wanted : Math.min(Math.max(wanted, 0), width - length);
  const top = node.py + dy * away + (Math.sign(dy) - 1) * HEIGHT / 2;
  return { left, right: left + length, top, bottom: top + HEIGHT, reach };
}

// The nodes are in order of prominence. A label without a line is nearer to its own node than to any other.
export function labels(nodes, width, height) {
  const isSeen = ({ px, py }) => px > 0 && px < width && py > 0 && py < height;
  const taken = [];
  const marks = [];
  for (const node of nodes.filter(isSeen).slice(0, TRIED)) {
    if (taken.length >= AT_MOST && !node.isLeading) break;
    const text = node.label.length > 34 ? `${node.label.slice(0, 33)}\u2026` : node.label;
    const weight = node.isBold ? 700 : 400;
    const length = textWidth(text, 12, weight) + 4;
    const reaches = node.isLeading ? REACHES : REACHES.slice(0, 1);
    const near = nodes.filter((other) => other !== node && Math.abs(other.py - node.py) < node.pr + other.pr + reaches.at(-1) + 2 * HEIGHT);
    const judged = reaches.flatMap((reach) => DIRECTIONS.map((direction) => boxAt(node, length, direction, reach, width)))
      .filter((box) => box.left >= 0 && box.right <= width && box.top >= 0 && box.bottom <= height)
      .filter((box) => !taken.some((other) => meets(box, other)))
      .map((box) => {
        const own = distance(box, node);
        const rivals = near.map((other) => [distance(box, other), other]).filter(([apart]) => apart < own + 2);
        const covered = rivals.reduce((sum, [apart, other]) => sum + (apart < 0) * other.pr, 0);
        const isPlain = box.reach === REACHES[0] && !rivals.length;
        // Even with a line, a name beside another leading person would be taken for theirs.
        const misleads = !isPlain && rivals.some(([apart, other]) => apart < BESIDE && other.isLeading && other.kind === node.kind);
        return { box, isPlain, misleads, cost: isPlain ? 0 : 4 * covered + Math.abs(box.reach - REACHES[1]) + 1 };
      })
      .filter(({ misleads }) => !misleads);
    const [best] = judged.sort((a, b) => a.cost - b.cost);
    if (!best || !(best.isPlain || node.isLeading)) continue;
    taken.push(best.box);
    if (!best.isPlain) marks.unshift(leader(node, best.box));
    marks.push(svg("text", { x: best.box.left + 2, y: best.box.top + 11, "font-weight": weight, "data-label": node.label }, text));
  }
  const halo = { stroke: "white", "stroke-width": 3, "stroke-linejoin": "round", "paint-order": "stroke" };
  return svg("g", { class: "labels", "font-size": 12, fill: INK, ...halo }, ...marks);
}

function leader(node, box) {
  const d = `M${nearestPoint(box, node)}L${node.px} ${node.py}m-1 0a1 1 0 1 0 2 0a1 1 0 1 0 -2 0`;
  return svg("path", { class: "leader", d, stroke: INK, "stroke-width": 1, "data-label": node.label });
}
