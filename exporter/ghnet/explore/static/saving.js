// Downloads of the present view.
import { byId, html } from "./dom.js";
import { FONT, INK, textWidth } from "./marks.js";

export function save(title, extension, blob) {
  const url = URL.createObjectURL(blob);
  const name = title.replaceAll("+", "plus").replaceAll("#", "sharp").replaceAll("*", "star").replace(/[^\p{L}\p{N}_.-]+/gu, "_");
  html("a", { href: url, download: `${name.slice(0, 120)}.${extension}` }).click();
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}

// The drawing as it stands, at twice the size, under a title and lines that say what it shows and lacks.
export async function png(title, texts) {
  const { width, height } = byId("graph").getBoundingClientRect();
  const copy = byId("graph").cloneNode(true);
  copy.setAttribute("width", width);
  copy.setAttribute("height", height);
  const image = new Image();
  // XML has no control characters, which a label may.
  const text = new XMLSerializer().serializeToString(copy).replace(/[\p{Cc}\ufffe\uffff]/gu, "\ufffd");
  image.src = URL.createObjectURL(new Blob([text], { type: "image/svg+xml" }));
  await image.decode();
  const lines = texts.flatMap((text) => wrapped(text.replaceAll("`", ""), width - 40));
  const top = 40 + 18 * lines.length;
  const canvas = html("canvas", { width: 2 * width, height: 2 * (height + top) });
  const pen = canvas.getContext("2d");
  pen.scale(2, 2);
  pen.fillStyle = "white";
  pen.fillRect(0, 0, width, height + top);
  pen.drawImage(image, 0, top);
  URL.revokeObjectURL(image.src);
  [pen.fillStyle, pen.font] = [INK, `700 18px ${FONT}`];
  pen.fillText(title, 20, 30, width - 40);
  [pen.fillStyle, pen.font] = ["#5b687c", `13px ${FONT}`];
  lines.forEach((line, at) => pen.fillText(line, 20, 50 + 18 * at, width - 40));
  return new Promise((resolve) => canvas.toBlob(resolve));
}

function wrapped(text, width) {
  const lines = [];
  for (const word of text.split(" ")) {
    if (lines.length && textWidth(`${lines.at(-1)} ${word}`, 13) <= width) lines[lines.length - 1] += ` ${word}`;
    else lines.push(word);
  }
  return lines;
}
