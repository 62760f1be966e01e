// The tabs and switches of each view. They are made once and then only set, so that none loses the focus.
import { byId, html, refill } from "./dom.js";
import { searchBox } from "./search.js";

const TABS = {
  person: ["acquaintances", "repositories", "languages", "co-contributors", "conversations"],
  repository: ["contributors", "languages"],
  language: ["repositories", "people"],
};
const RULES = ["author", "reply", "thread", "file", "line"];
const UNITS = ["day", "week", "month", "quarter", "half-year", "year", "releases"];
const CONTEXTS = [["", "all"], ["issue", "issues"], ["pull_request", "pull requests"], ["commit", "commits"]];
const ROLE = ["role", "core, periphery, newcomer"];

const capitalised = (text) => text[0].toUpperCase() + text.slice(1);

export const isOn = (value) => value === "1" || value === "true";

export class Controls {
  #tabs = html("nav");
  #fields = {};
  #link;
  // Submitting either box of a path also sends what is typed in the other.
  #typed = {};

  // `change` alters part of the address, and `link` leads to another view.
  constructor(change, link) {
    this.#link = link;
    const choice = (label, id) => {
      this.#fields[id] = html("select", { id, onchange: ({ target }) => change({ [id]: target.value }) });
      return html("label", {}, label, this.#fields[id]);
    };
    const toggle = (label, id) => {
      this.#fields[id] = html("input", { id, type: "checkbox", onchange: ({ target }) => change({ [id]: target.checked && "1" }) });
      return html("label", {}, this.#fields[id], label);
    };
    const end = (label, field, keyField) => {
      const box = searchBox("person", `${label} a person`, (name, key) => {
        change({ ...this.#typed, [field]: name, [keyField]: key });
        this.#typed = {};
      });
      this.#fields[field] = box.firstChild;
      const oninput = ({ target }) => Object.assign(this.#typed, { [field]: target.value.trim(), [keyField]: "" });
      return html("label", { oninput }, label, box);
    };
    byId("controls").append(
      this.#tabs, end("From", "name", "key"), end("To", "to", "to_key"),
      choice("By", "every"), choice("Max ties", "ties"), choice("Counting", "basis"), html("hr"),
      choice("Ties", "rule"), choice("and", "beside"), choice("On", "context"), choice("Colour", "colour"),
      toggle("Directed", "directed"), toggle("Bots", "bots"),
    );
  }

  show(address, page, { bases = [], colourings = [] }, isHidden) {
    const now = { ...address, ...page?.settled };
    const { view, name, key } = now;
    const isTime = view === "time";
    byId("controls").hidden = isHidden;
    byId("controls").querySelector("hr").hidden = !isTime;

    // Links carry the basis only if the user chose it, since another tab may have ties only on the other basis.
    const subject = isTime ? "repository" : view;
    const tabs = (Object.hasOwn(TABS, subject) && name ? TABS[subject] : []).map((show) =>
      this.#link(capitalised(show), { view: subject, name, key, show, basis: address.basis, colour: address.colour }, view === subject && show === now.show)
    );
    if (subject === "repository" && name) tabs.unshift(this.#link("Over time", { ...(isTime && address), view: "time", name, key }, isTime));
    refill(this.#tabs, tabs);
    this.#tabs.hidden = !tabs.length;

    if (view !== "path") this.#typed = {};
    for (const field of ["name", "to"]) this.#set(field, view === "path", this.#typed[field] ?? now[field] ?? "");
    const rules = RULES.map((rule) => [rule, page?.timeline?.rules.includes(rule) === false ? `${rule} (not loaded)` : rule]);
    const limits = [...new Set([30, 100, 300, 1000, 5000, Number(now.ties) || 300])].sort((a, b) => a - b);
    this.#set("every", isTime, now.every ?? "month", UNITS.map((unit) => [unit, unit]));
    this.#set("rule", isTime, now.rule ?? "author", rules);
    this.#set("beside", isTime, (now.beside !== now.rule && now.beside) || "", [["", "none"], ...rules.filter(([rule]) => rule !== now.rule)]);
    this.#set("context", isTime && [now.rule ?? "author", now.beside].some((rule) => RULES.slice(0, 3).includes(rule)), now.context || "", CONTEXTS);
    const colours = [["community", "community"], ...(isTime ? [ROLE] : []), ...colourings];
    this.#set("colour", colours.length > 1, now.colour || "community", colours);
    this.#set("basis", bases.length > 1 && !isTime && view !== "query", now.basis ?? bases[0], bases.map((basis) => [basis, basis]));
    this.#set("ties", view !== "path", now.ties || "300", limits.map((limit) => [limit, limit.toLocaleString("en")]));
    this.#set("bots", isTime, isOn(now.bots));
    this.#set("directed", isTime || view === "query", isOn(now.directed) && !page?.has_no_direction);
    this.#fields.directed.disabled = Boolean(page?.has_no_direction);
    this.#fields.directed.closest("label").title = page?.has_no_direction ? "These ties have no direction." : "";
  }

  #set(id, isShown, value, options) {
    const field = this.#fields[id];
    field.closest("label").hidden = !isShown;
    // Options are replaced only when they differ, so that an open menu stays open while the waves play.
    if (options && field.dataset.options !== options.join()) {
      field.dataset.options = options.join();
      field.replaceChildren(...options.map(([option, text]) => html("option", { value: option }, text)));
    }
    const property = field.type === "checkbox" ? "checked" : "value";
    if (field[property] !== value) field[property] = value;
  }
}
