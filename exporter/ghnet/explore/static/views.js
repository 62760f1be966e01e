// The one place that knows which view is shown. The address bar, the controls and the drawing all follow it.
import { ask } from "./dom.js";

const HELD = { error: "This query came from a link on another site. Read it, then press Run." };
// What the server chose for these goes into the address, so that a bookmark opens the same view later.
const PINNED = ["view", "name", "key", "to", "to_key", "show", "at", "rule", "beside", "context", "directed", "colour"];
// What each view takes, beside a tie that is chosen. Anything else is left over from another view.
const OF_A_SUBJECT = ["name", "key", "show", "basis", "ties", "colour"];
const TAKEN = {
  overview: ["basis", "ties", "colour"],
  time: ["name", "key", "at", "every", "ties", "rule", "beside", "context", "colour", "directed", "bots"],
  path: ["name", "key", "to", "to_key", "basis", "colour"],
  query: ["sql", "held", "basis", "ties", "directed", "colour"],
};
const NO_TIE = { source: "", target: "", kind: "" };

export const inAddressBar = () => ({ view: "overview", ...Object.fromEntries(new URLSearchParams(location.search)) });
export const href = (address) => `/?${new URLSearchParams(Object.entries(address).filter(([, value]) => value))}`;

// What is chosen for Over time holds for the next repository too.
export const settingsOf = ({ view, every, ties, rule, beside, context, colour, directed, bots }) =>
  view === "time" ? { every, ties, rule, beside, context, colour, directed, bots } : {};

function onlyWhatApplies(address) {
  const taken = ["view", ...Object.keys(NO_TIE), ...(Object.hasOwn(TAKEN, address.view) ? TAKEN[address.view] : OF_A_SUBJECT)];
  return Object.fromEntries(Object.entries(address).filter(([name, value]) => value && taken.includes(name)));
}

// Fires `shown` when `shown` changes, `chosen` when only its tie does, and `refused` when a view could not replace it.
export class Views extends EventTarget {
  // The `address`, the workspace's `condition`, and the `page` or the `error` that stands in its place.
  shown = null;
  #asked = null;
  #postponed = null;

  get isWaiting() {
    return Boolean(this.#asked);
  }

  // Of the view that is on its way, if there is one, so that quick changes add up. A query on trial may never be shown.
  get address() {
    return (this.#asked?.isTrial ? null : this.#asked?.address) ?? this.shown?.address ?? inAddressBar();
  }

  // With `isTrial`, an error leaves the view and the address as they are.
  async open(address, { replaces = false, isTrial = false } = {}) {
    const asked = (this.#asked = { address, isTrial });
    this.#postponed = null;
    document.body.ariaBusy = "true";
    const answer = "held" in address ? { ...HELD, condition: this.shown?.condition } : await ask("view", address);
    if (asked !== this.#asked) return;
    this.#asked = null;
    if (answer.is_busy || answer.is_gone) this.#postponed = () => this.open(address, { replaces, isTrial });
    if (answer.error && this.shown && (this.#postponed || (isTrial && !answer.is_empty))) {
      this.#tell("refused", { ...answer, address });
    } else {
      const pinned = Object.entries(answer.page?.settled ?? {}).filter(([name]) => PINNED.includes(name));
      this.shown = { ...answer, address: onlyWhatApplies({ ...address, ...Object.fromEntries(pinned) }) };
      const target = href(this.shown.address);
      history[replaces || target === href(inAddressBar()) ? "replaceState" : "pushState"](null, "", target);
      this.#tell("shown", this.shown);
    }
    if (!this.#asked) document.body.ariaBusy = "false";
  }

  change(changes, options) {
    return this.open({ ...this.address, ...NO_TIE, ...changes }, options);
  }

  choose(tie) {
    const chosen = tie ? { source: tie.source.key, target: tie.target.key, kind: tie.kind } : NO_TIE;
    this.shown.address = { ...this.shown.address, ...chosen };
    history.replaceState(null, "", href(this.shown.address));
    this.#tell("chosen", tie);
  }

  // Asks for a part of the page that is shown. Gives nothing if that is from an older build, and opens it again.
  async askAbout(path, more) {
    const answer = await ask(path, { ...this.shown.address, edition: this.shown.condition.edition, ...more });
    if (answer.is_outdated && !this.#asked) this.open(this.address, { replaces: true });
    return answer.is_outdated ? null : answer;
  }

  // With the workspace's state: moves to a newer build, or to the view that had to wait.
  follow(state) {
    if (this.#asked || !this.shown) return;
    if (this.#postponed && !state.is_busy) this.#postponed();
    else if (this.shown.condition && state.edition !== this.shown.condition.edition) this.open(this.address, { replaces: true });
  }

  #tell(name, detail) {
    this.dispatchEvent(new CustomEvent(name, { detail }));
  }
}
