// Labels as many nodes as there is room for, the most prominent first.
import { svg } from "./dom.js";
import { INK, textWidth } from "./marks.js";

const AT_MOST = 48;
const TRIED = 300;

const meets = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

export function labels(nodes, width, height) {
  const seen = nodes.filter(({ px, py }) => px > 0 && px < width && py > 0 && py < height);
  const discs = seen.map((n) => ({ left: n.px - n.pr, right: n.px + n.pr, top: n.py - n.pr, bottom: n.py + n.pr }));
  const taken = [];
  const texts = [];
  for (const [at, node] of seen.slice(0, TRIED).entries()) {
    const text = node.label.length > 34 ? `${node.label.slice(0, 33)}\u2026` : node.label;
    const weight = node.prominence >= 100 ? 700 : 400;
    const length = textWidth(text, 12, weight);
    const { px, py } = node;
    const pr = node.pr * (node.kind === "language" ? 1.3 : 1);
    const centred = Math.min(Math.max(px - length / 2, 4), width - length - 4);
    const corners = [[centred, py + pr + 2], [centred, py - pr - 16], [px + pr + 4, py - 7], [px - pr - 4 - length, py - 7]];
    const free = corners
      .map(([left, top]) => ({ left: left - 2, right: left + length + 2, top, bottom: top + 14 }))
      .filter((box) => box.left >= 0 && box.right <= width && box.top >= 0 && box.bottom <= height)
      .filter((box) => !taken.some((other) => meets(box, other)));
    const covered = (box) => discs.filter((disc, other) => other !== at && meets(box, disc)).length;
    const [best] = free.map((box) => [covered(box), box]).sort((a, b) => a[0] - b[0]);
    // Only the most prominent may cover other nodes.
    if (!best || (best[0] && at >= 12 && node.prominence < 100)) continue;
    taken.push(best[1]);
    texts.push(svg("text", { x: best[1].left + 2, y: best[1].top + 11, "font-weight": weight }, text));
    if (texts.length === AT_MOST) break;
  }
  const halo = { stroke: "white", "stroke-width": 3, "stroke-linejoin": "round", "paint-order": "stroke" };
  return svg("g", { class: "labels", "font-size": 12, fill: INK, ...halo }, ...texts);
}
