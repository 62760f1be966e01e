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

// ghnet's messages put commands between backticks.
export const prose = (text) => text.split("`").map((part, at) => (at % 2 ? html("code", {}, part) : part));

export const number = (value) => value.toLocaleString("en", { maximumFractionDigits: 3 });

export const counted = (count, one, many = `${one}s`) => `${number(count)} ${count === 1 ? one : many}`;

export async function ask(path, address) {
  try {
    const request = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(address) };
    const response = await fetch(`/api/${path}`, request);
    if (response.status === 413) return { error: "The query is too long." };
    return response.ok ? await response.json() : { error: `ghnet answered ${response.status}. Its terminal says why.` };
  } catch {
    return { error: "ghnet is no longer running. Start `ghnet explore` again, and reload this page.", is_gone: true };
  }
}
