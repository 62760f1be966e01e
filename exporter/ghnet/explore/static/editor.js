// The query bar. It shows each view's SQL until the user edits it, and then keeps the edit until it is run or reset,
// also through a reload of its tab.
import { byId } from "./dom.js";

export class Editor {
  #box = byId("sql");
  #ofView = "";

  constructor(onRun, onFocus) {
    this.#box.value = sessionStorage.getItem("sql") ?? "";
    byId("query").addEventListener("submit", (event) => {
      event.preventDefault();
      onRun(this.#box.value);
    });
    byId("reset").addEventListener("click", () => {
      this.#box.value = this.#ofView;
      this.show(this.#ofView, null);
      this.#box.focus();
    });
    this.#box.addEventListener("focus", onFocus);
    this.#box.addEventListener("input", () => this.#mark());
    this.#box.addEventListener("keydown", (event) => {
      if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) byId("query").requestSubmit();
    });
  }

  show(sql, error) {
    // A text area ends its lines with a line feed alone.
    const text = sql.replace(/\r\n?/g, "\n");
    if (!this.#isEdited() && this.#box.value !== text) this.#box.value = text;
    this.#ofView = text;
    this.#mark();
    this.showError(error);
  }

  showError(parts) {
    byId("query-error").hidden = !parts;
    byId("query-error").replaceChildren(...(parts ?? []));
  }

  #isEdited() {
    return this.#box.value !== this.#ofView;
  }

  #mark() {
    sessionStorage.setItem("sql", this.#isEdited() ? this.#box.value : "");
    byId("reset").hidden = !this.#isEdited();
    byId("sql-label").textContent = this.#isEdited() ? "Your SQL, not yet drawn" : "SQL behind this view";
  }
}
