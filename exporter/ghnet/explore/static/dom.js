// Building elements. Text only ever goes in as text, so no name is read as markup.

export const byId = (id) => document.getElementById(id);

export function html(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else element.setAttribute(name, value);
  }
  element.append(...children);
  return element;
}

// Replaces an element's children. If one had the focus, the one in its place gets it.
export function refill(element, children) {
  const at = [...element.children].indexOf(document.activeElement);
  element.replaceChildren(...children);
  children[at]?.focus({ preventScroll: true });
}

// ghnet's messages put commands between backticks. `command` is how to start ghnet on this workspace.
export function prose(text, command = "ghnet") {
  const pasteable = (code) => code.replace(/^ghnet (?!-w |demo)/, () => `${command} `);
  return text.split("`").map((part, at) => (at % 2 ? html("code", {}, pasteable(part)) : part));
}

export const number = (value) => value.toLocaleString("en", { maximumFractionDigits: 3 });

// To three figures, and never as a power of ten.
export const rounded = (value) => value.toLocaleString("en", Math.abs(value) < 1000 ? { maximumSignificantDigits: 3 } : { maximumFractionDigits: 0 });

export const counted = (count, one, many = `${one}s`) => `${number(count)} ${count === 1 ? one : many}`;

export async function ask(path, content) {
  try {
    const request = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(content) };
    const response = await fetch(`/api/${path}`, request);
    if (response.status === 413) return { error: "The query is too long for this page. Shorten it, or use `ghnet sql`." };
    return response.ok ? await response.json() : { error: `ghnet answered ${response.status}. Its terminal says why.` };
  } catch {
    return { error: "ghnet is no longer running. Start `ghnet explore` again, and this page follows.", is_gone: true };
  }
}
