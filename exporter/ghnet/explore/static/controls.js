// The tabs and switches of each view.
import { html } from "./dom.js";
import { searchBox } from "./search.js";

const TABS = {
  person: ["acquaintances", "repositories", "languages", "co-contributors", "conversations"],
  repository: ["contributors", "languages"],
  language: ["repositories", "people"],
};
const UNITS = ["day", "week", "month", "quarter", "half-year", "year"].map((unit) => [unit, unit]);
const CONTEXTS = [["", "all"], ["issue", "issues"], ["pull_request", "pull requests"], ["commit", "commits"]];

const capitalised = (text) => text[0].toUpperCase() + text.slice(1);

export const isOn = (value) => value === "1" || value === "true";

// `address` includes the choices that the server made. `change` alters part of it, and `link` leads to another view.
export function controls(address, bases, change, link) {
  const { view, name, key } = address;
  // Links carry the basis only if the user chose it, since another tab may have ties only on the other basis.
  const basis = new URLSearchParams(location.search).get("basis");

  function choice(label, field, options, usual) {
    const select = html("select", { id: field, onchange: () => change({ [field]: select.value }) },
      ...options.map(([value, text]) => html("option", { value }, text)));
    select.value = address[field] ?? usual;
    return html("label", {}, label, select);
  }

  function toggle(label, field) {
    const box = html("input", { id: field, type: "checkbox", onchange: () => change({ [field]: box.checked ? "1" : "" }) });
    box.checked = isOn(address[field]);
    return html("label", {}, box, label);
  }

  // Submitting either box of a path also sends what is typed in the other.
  const typed = {};

  function end(label, field, keyField) {
    const onPick = (picked, pickedKey, input) => change({ ...typed, [field]: (input.value = picked), [keyField]: pickedKey });
    const oninput = ({ target }) => Object.assign(typed, { [field]: target.value.trim(), [keyField]: "" });
    return html("label", { oninput }, label, searchBox("person", `${label} a person`, onPick, address[field]));
  }

  const subject = view === "time" ? "repository" : view;
  const tabs = (Object.hasOwn(TABS, subject) && name ? TABS[subject] : []).map((show) =>
    link(capitalised(show), { view: subject, name, key, show, basis }, view === subject && show === address.show));
  if (subject === "repository" && name) tabs.unshift(link("Over time", { view: "time", name, key }, view === "time"));

  const found = tabs.length ? [html("nav", {}, ...tabs)] : [];
  if (view === "path") found.push(end("From", "name", "key"), end("To", "to", "to_key"));
  if (view === "time") found.push(choice("By", "every", UNITS, "month"), choice("On", "context", CONTEXTS, ""));
  if (view === "time" || view === "query") found.push(toggle("Directed", "directed"));
  if (view === "time") found.push(toggle("Bots", "bots"));
  else if (bases.length > 1 && view !== "query") found.push(choice("Counting", "basis", bases.map((basis) => [basis, basis]), bases[0]));
  const limits = [...new Set([30, 100, 300, 1000, 5000, Number(address.ties) || 300])].sort((a, b) => a - b);
  if (view !== "path") found.push(choice("Max ties", "ties", limits.map((n) => [n, n.toLocaleString("en")]), "300"));
  return found;
}
