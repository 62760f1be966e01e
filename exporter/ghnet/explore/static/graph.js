// The drawing of a network, with panning, zooming and pointing.
import { byId, counted, svg } from "./dom.js";
import { labels } from "./labels.js";
import { CUT, IDLE, legend } from "./legend.js";
import { colourOf, FONT, INK, kindText, outline, paint, ruleOf, scaleOf, tieStyle, weightText } from "./marks.js";

const MARGIN = { x: 50, y: 30 };
const LEADING = 12;

export class Graph {
  #root = byId("graph");
  #tip = byId("tip");
  #zoom = { k: 1, x: 0, y: 0 };
  #nodes = [];
  #ties = [];
  #shown = null;
  #lit = [];
  #pointed = null;
  #chosen = null;
  #frame;

  constructor(onNode, onTie) {
    const root = this.#root;
    root.setAttribute("font-family", FONT);
    let drag = null;
    root.addEventListener("pointerdown", (event) => (drag = { x: event.clientX, y: event.clientY, hasMoved: false }));
    root.addEventListener("pointermove", (event) => {
      if (!drag || !event.buttons) return this.#point(this.#at(event), event);
      const [dx, dy] = [event.clientX - drag.x, event.clientY - drag.y];
      if (!drag.hasMoved && Math.hypot(dx, dy) < 4) return;
      drag = { x: event.clientX, y: event.clientY, hasMoved: true };
      this.#move(this.#zoom.k, this.#zoom.x + dx, this.#zoom.y + dy);
    });
    root.addEventListener("pointerleave", () => this.#point(null));
    root.addEventListener("click", (event) => {
      if (drag?.hasMoved) return;
      // The second click of a double-click undoes the selection that the first click made.
      const found = event.detail > 1 ? null : this.#at(event);
      if (found?.ties) onNode(found);
      else onTie(found);
    });
    root.addEventListener("dblclick", () => this.#move(1, 0, 0));
    root.addEventListener("wheel", (event) => {
      event.preventDefault();
      const { k, x, y } = this.#zoom;
      const factor = Math.min(Math.max(k * Math.exp(-event.deltaY / 400), 1), 40) / k;
      const [px, py] = this.#inside(event);
      this.#move(k * factor, px - (px - x) * factor, py - (py - y) * factor);
    }, { passive: false });
    new ResizeObserver(() => this.#place()).observe(byId("stage"));
  }

  get ties() {
    return this.#ties;
  }

  get chosen() {
    return this.#chosen;
  }

  // The zoom is kept for as long as `frame` stays the same.
  draw(picture, { frame, basis, isWave, colour }) {
    if (frame !== this.#shown?.frame) this.#zoom = { k: 1, x: 0, y: 0 };
    this.#point(null);
    this.#chosen = null;
    this.#nodes = (picture?.nodes ?? []).map((node) => ({ ...node, ties: [] }));
    const byKey = new Map(this.#nodes.map((node) => [node.key, node]));
    this.#ties = (picture?.ties ?? []).map(([source, target, weight, kind]) => (
      { source: byKey.get(source), target: byKey.get(target), weight, kind }
    ));
    this.#shown = picture && { picture, ties: this.#ties, frame, basis, isWave, colour };
    // A pair's ties under two rules are drawn side by side.
    const pairs = Map.groupBy(this.#ties.filter(({ kind }) => ruleOf(kind)), (tie) => `${tie.source.key} ${tie.target.key}`);
    for (const twins of pairs.values()) if (twins.length === 2) [twins[0].side, twins[1].side] = [1, -1];
    // A wave's widths are on one scale throughout, so that waves can be compared.
    const largest = new Map();
    for (const { kind, weight } of this.#ties) largest.set(scaleOf(kind), Math.max(largest.get(scaleOf(kind)) ?? 0, weight));
    const thinning = Math.min(1, (300 / this.#ties.length) ** 0.25);
    const silent = this.#ties.filter(({ kind }) => kind === "file only").sort((a, b) => b.weight - a.weight);
    for (const tie of this.#ties) {
      tie.share = Math.max(tie.weight, 0) / (largest.get(scaleOf(tie.kind)) || 1);
      const widest = tie.kind === "contains" ? 2 : Math.min(6, 1 + largest.get(scaleOf(tie.kind)) / 2);
      tie.width = thinning * (isWave ? Math.min(0.5 + 0.55 * Math.sqrt(tie.weight), 12) : 0.7 + widest * Math.sqrt(tie.share));
      // The pairs that share only files are what the reader looks for, however light their ties.
      const emphasis = !silent.length ? {} : { "stroke-opacity": tie.kind === "file only" ? 1 : 0.22 };
      if (tie.kind === "file only") tie.width += Math.min(2, 20 / silent.length);
      tie.element = svg("path", { class: "tie", "stroke-width": tie.width.toFixed(2), ...tieStyle(tie.kind), ...emphasis });
      tie.source.ties.push(tie);
      tie.target.ties.push(tie);
    }
    const strength = (node) => Math.max(...node.ties.map((tie) => tie.share));
    const people = this.#nodes.filter(({ kind }) => kind !== "repository" && kind !== "language");
    const largestPeople = new Set(people.sort((a, b) => b.radius - a.radius || strength(b) - strength(a)).slice(0, LEADING));
    for (const { source, target } of silent.slice(0, LEADING / 2)) largestPeople.add(source).add(target);
    for (const node of this.#nodes) {
      const [isFocus, isHub] = [picture.focus.includes(node.key), ["repository", "language"].includes(node.kind) && node.ties.length > 1];
      node.isBold = isFocus || isHub;
      node.isLeading = node.isBold || largestPeople.has(node);
      node.prominence = 1000 * isFocus + 200 * largestPeople.has(node) + 100 * isHub + node.radius + strength(node);
      node.element = svg("path", { class: "node", "data-label": node.label, ...paint(node.kind, colourOf(node, colour, picture.groups)) });
      if (isFocus && node.kind === "person") {
        node.element.setAttribute("stroke", INK);
        node.element.setAttribute("stroke-width", 2);
      }
    }
    this.#nodes.sort((a, b) => b.prominence - a.prominence);
    this.#root.replaceChildren();
    if (!picture) return;
    const height = ({ kind }) => kind.endsWith(" only") + (kind === "file only");
    const inFront = this.#ties.toSorted((a, b) => height(a) - height(b));
    this.#root.append(
      svg("path", { class: "idle", fill: "none", "stroke-linecap": "round", ...IDLE }),
      svg("path", { class: "cut", fill: "none", "stroke-linecap": "round", ...CUT }),
      svg("g", { fill: "none", "stroke-opacity": 0.5 * thinning, "stroke-linejoin": "round" }, ...inFront.map((tie) => tie.element)),
      svg("path", { class: "chosen", fill: "none", stroke: INK, "stroke-linejoin": "round" }),
      svg("g", {}, ...this.#nodes.map((node) => node.element).reverse()),
      svg("g", { class: "labels" }),
      svg("g", { class: "legend" }),
    );
    this.#place();
  }

  // Returns the tie that was chosen before.
  choose(tie) {
    const before = this.#chosen;
    this.#chosen = tie ?? null;
    const mark = this.#root.querySelector(".chosen");
    mark?.setAttribute("d", tie?.element.getAttribute("d") ?? "");
    mark?.setAttribute("stroke-width", Math.max(tie?.width ?? 0, 2));
    return before;
  }

  // Lights a node with its neighbours, or a tie with its ends.
  light(thing) {
    for (const { element } of this.#lit) element.classList.remove("lit");
    const ties = thing ? thing.ties ?? [thing] : [];
    this.#lit = [...ties, ...new Set(ties.flatMap((tie) => [tie.source, tie.target]))];
    for (const { element } of this.#lit) element.classList.add("lit");
    this.#root.classList.toggle("lighting", Boolean(thing));
    this.#label();
  }

  #move(k, x, y) {
    const { width, height } = this.#root.getBoundingClientRect();
    const within = (offset, size) => Math.min(Math.max(offset, size * (1 - k) - size * (k > 1) / 4), size * (k > 1) / 4);
    this.#zoom = { k, x: within(x, width), y: within(y, height) };
    cancelAnimationFrame(this.#frame);
    this.#frame = requestAnimationFrame(() => this.#place());
  }

  #place() {
    if (!this.#shown) return;
    const { picture, isWave } = this.#shown;
    const { width, height } = this.#root.getBoundingClientRect();
    const [key, keyHeight] = legend(this.#shown, width);
    key.setAttribute("transform", `translate(0 ${height - keyHeight})`);
    this.#root.querySelector(".legend").replaceWith(key);
    this.#shown.room = [width, height - keyHeight];
    const { k, x, y } = this.#zoom;
    // One wave may have a longer legend than the next, and the nodes must not move for that.
    const [side, below] = [Math.min(MARGIN.x, width / 16), isWave ? (width < 600 ? 80 : 36) : keyHeight];
    const [across, down] = [width - 2 * side, height - below - 2 * MARGIN.y];
    const at = (u, v) => [x + k * (side + u * across), y + k * (MARGIN.y + v * down)].map((n) => Math.round(n * 10) / 10);
    const scale = Math.sqrt(Math.max(across * down, 0) / (900 * 440)) ** 0.6 * k ** 0.35;
    for (const node of this.#nodes) {
      [node.px, node.py] = at(node.x, node.y);
      node.pr = Math.round(node.radius * scale * 10) / 10;
      node.element.setAttribute("d", outline(node.kind, node.pr));
      node.element.setAttribute("transform", `translate(${node.px} ${node.py})`);
    }
    for (const tie of this.#ties) tie.element.setAttribute("d", course(tie, picture.is_directed));
    for (const dots of ["idle", "cut"]) {
      this.#root.querySelector(`.${dots}`).setAttribute("d", picture[dots].map(([u, v]) => `M${at(u, v)}h0`).join(""));
    }
    this.choose(this.#chosen);
    this.#label();
  }

  #label() {
    if (!this.#shown?.room) return;
    const lit = new Set(this.#lit);
    const nodes = lit.size ? this.#nodes.filter((node) => lit.has(node)) : this.#nodes;
    this.#root.querySelector(".labels").replaceWith(labels(nodes, ...this.#shown.room));
  }

  #inside(event) {
    const { left, top } = this.#root.getBoundingClientRect();
    return [event.clientX - left, event.clientY - top];
  }

  // The nearest node, else the nearest tie, within reach of the pointer: a thin line is hard to hit.
  #at(event) {
    const [x, y] = this.#inside(event);
    const nearest = (things, reach, distance) =>
      things.reduce((best, thing) => (distance(thing) < best[0] ? [distance(thing), thing] : best), [reach, null])[1];
    return (
      nearest(this.#nodes, 2, (node) => Math.hypot(node.px - x, node.py - y) - node.pr) ??
      nearest(this.#ties, 6, ({ line: [x1, y1, x2, y2] }) => {
        const along = ((x - x1) * (x2 - x1) + (y - y1) * (y2 - y1)) / ((x2 - x1) ** 2 + (y2 - y1) ** 2 || 1);
        const t = Math.min(Math.max(along, 0), 1);
        return Math.hypot(x1 + t * (x2 - x1) - x, y1 + t * (y2 - y1) - y);
      })
    );
  }

  #point(thing, event) {
    if (thing !== this.#pointed) this.light((this.#pointed = thing));
    this.#root.classList.toggle("pointing", Boolean(thing));
    this.#tip.hidden = !thing;
    if (!thing) return;
    this.#tip.textContent = (thing.ties ? aboutNode(thing) : this.describe(thing)).join("\n");
    const [x, y] = this.#inside(event);
    const [width, height] = this.#shown.room;
    this.#tip.style.left = `${Math.min(x + 16, width - this.#tip.offsetWidth - 4)}px`;
    this.#tip.style.top = `${y + 20 + this.#tip.offsetHeight > height ? y - 12 - this.#tip.offsetHeight : y + 20}px`;
  }

  describe(tie) {
    return [this.name(tie), [weightText(tie, this.#shown.basis), kindText(tie.kind)].filter(Boolean).join(", ")];
  }

  name({ source, target }) {
    return `${source.label} ${this.#shown.picture.is_directed ? "\u2192" : "\u2013"} ${target.label}`;
  }
}

function aboutNode(node) {
  return [
    node.label,
    node.pagerank && `PageRank ${node.pagerank.toPrecision(3)}`,
    node.community && `Community ${node.community}`,
    node.group,
    node.role && `In this wave: ${node.role}`,
    `${counted(node.ties.length, "tie")} in this view`,
  ].filter(Boolean);
}

// A directed tie is offset to its right, so that the reverse tie shows beside it, and ends in an arrowhead.
function course(tie, isDirected) {
  const { source, target, width } = tie;
  const length = Math.hypot(target.px - source.px, target.py - source.py);
  tie.line = [source.px, source.py, target.px, target.py];
  if (!length) return `M${source.px} ${source.py}c-30 -40 30 -40 0 0`;
  if (!isDirected && !tie.side) return `M${tie.line}`;
  const [dx, dy] = [(target.px - source.px) / length, (target.py - source.py) / length];
  const at = (along, aside) => [source.px + dx * along - dy * aside, source.py + dy * along + dx * aside];
  if (!isDirected) return `M${(tie.line = [0, length].flatMap((along) => at(along, tie.side * (width / 2 + 0.5))))}`;
  const [aside, end, head] = [width / 2 + 1.5 + 6 * (tie.side < 0), length - target.pr - 2 - width, 5 + width];
  tie.line = [...at(0, aside), ...at(end, aside)];
  return `M${tie.line}M${at(end - head, aside - head / 2.2)}L${at(end, aside)}L${at(end - head, aside + head / 2.2)}`;
}
