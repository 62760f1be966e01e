// A search box that completes names.
import { ask, html } from "./dom.js";

let boxes = 0;

export function searchBox(kind, label, onPick, value = "") {
  const id = `suggestions-${boxes++}`;
  const list = html("ul", { id, role: "listbox", hidden: "" });
  const input = html("input", {
    type: "search", placeholder: label, "aria-label": label, value, maxlength: 300,
    role: "combobox", "aria-controls": id, autocomplete: "off", spellcheck: "false",
  });
  let found = [];
  let active = -1;
  let pending = Promise.resolve();

  function show(entries, at = -1) {
    [found, active] = [entries, at];
    list.replaceChildren(...found.map(([key, name], row) => {
      const isShared = found.some((other) => other[0] !== key && other[1] === name);
      const item = html("li", { role: "option", "aria-selected": row === active }, isShared ? `${name} (${key})` : name);
      // Before the box loses the focus, which closes the list.
      item.addEventListener("mousedown", (event) => {
        event.preventDefault();
        pick(key, name);
      });
      return item;
    }));
    list.hidden = !found.length;
    input.setAttribute("aria-expanded", !list.hidden);
  }

  function pick(key, name) {
    input.value = "";
    input.blur();
    onPick(name, key, input);
  }

  function suggest() {
    const typed = input.value;
    pending = ask("suggest", { view: kind, name: typed }).then((answer) => {
      if (input.value === typed && document.activeElement === input) show(answer.found ?? []);
    });
  }

  input.addEventListener("input", suggest);
  input.addEventListener("focus", suggest);
  input.addEventListener("blur", () => show([]));
  input.addEventListener("keydown", async (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step && found.length) {
      event.preventDefault();
      show(found, (Math.max(active, step > 0 ? -1 : 0) + step + found.length) % found.length);
    } else if (event.key === "Escape") {
      input.blur();
    } else if (event.key === "Enter" && (active >= 0 || input.value.trim())) {
      if (active < 0) await pending;
      pick(...(found[Math.max(active, 0)] ?? ["", input.value.trim()]));
    }
  });
  return html("div", { class: "search" }, input, list);
}
