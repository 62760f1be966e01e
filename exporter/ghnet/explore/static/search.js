// A search box that completes names. A suggestion counts only if the user picks it: otherwise what is typed is sent.
import { ask, html } from "./dom.js";

let boxes = 0;

export function searchBox(kind, label, onPick) {
  const id = `suggestions-${boxes++}`;
  const list = html("ul", { id, role: "listbox", hidden: "" });
  const input = html("input", {
    type: "search", placeholder: label, "aria-label": label, maxlength: 300,
    role: "combobox", "aria-controls": id, "aria-expanded": false, autocomplete: "off", spellcheck: "false",
  });
  let found = [];
  let active = -1;
  let turn = 0;

  function show(entries, at = -1) {
    [found, active] = [entries, at];
    list.replaceChildren(...found.map(([key, name, presentName], row) => {
      const isShared = found.some((other) => other[0] !== key && other[1].toLowerCase() === name.toLowerCase());
      const text = presentName ? `${name}, now ${presentName}` : isShared ? `${name} (${key})` : name;
      const item = html("li", { id: `${id}-${row}`, role: "option", "aria-selected": row === active }, text);
      // Before the box loses the focus, which closes the list.
      item.addEventListener("mousedown", (event) => {
        event.preventDefault();
        pick(key, name);
      });
      return item;
    }));
    list.hidden = !found.length;
    input.setAttribute("aria-expanded", !list.hidden);
    input.setAttribute("aria-activedescendant", active < 0 ? "" : `${id}-${active}`);
  }

  function close() {
    turn++;
    show([]);
  }

  function pick(key, name) {
    close();
    input.value = name;
    onPick(name, key, input);
  }

  async function suggest() {
    const asked = ++turn;
    // What was highlighted belongs to the text as it was.
    if (active >= 0) show(found);
    const answer = await ask("suggest", { view: kind, name: input.value });
    if (asked === turn) show(answer.found ?? [], answer.found?.findIndex(([key]) => key === found[active]?.[0]));
  }

  input.addEventListener("input", suggest);
  input.addEventListener("focus", suggest);
  input.addEventListener("blur", close);
  input.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) {
      event.preventDefault();
      if (found.length) show(found, (Math.max(active, step > 0 ? -1 : 0) + step + found.length) % found.length);
      else suggest();
    } else if (event.key === "Escape") {
      // The first closes the list, and a second empties the box, as the browser does.
      if (found.length) event.preventDefault();
      close();
    } else if (active >= 0 && (event.key === "Enter" || event.key === "Tab")) {
      pick(...found[active]);
    } else if (event.key === "Enter" && input.value.trim()) {
      pick("", input.value.trim());
    }
  });
  return html("div", { class: "search" }, input, list);
}
