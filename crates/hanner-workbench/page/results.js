// Results, set as mathematics, tables and pictures.

import { button, make } from "./dom.js";

/**
 * @typedef {{math?: string, words?: string}} Phrase
 * @typedef {{text?: string, svg?: string, label?: string, line?: Phrase[], remark?: string,
 *   header?: string[], rows?: Phrase[][], omitted?: number}} Block
 * @typedef {{blocks: Block[], copies?: Record<string, string>}} Result
 */

/** A longer formula is plain text, which a browser lays out far faster. */
const LONGEST_FORMULA = 3000;

/**
 * @param {string} tag
 * @param {...(Node | string)} children
 */
function mathElement(tag, ...children) {
  const element = document.createElementNS("http://www.w3.org/1998/Math/MathML", tag);
  element.append(...children);
  return element;
}

/**
 * @param {string} token
 * @returns {Element}
 */
function symbol(token) {
  const [, top, bottom] = token.match(/^(\d+)\/(\d+)$/) ?? [];
  if (bottom) return mathElement("mfrac", mathElement("mn", top), mathElement("mn", bottom));
  const [, arrow, power] = token.match(/^([↑↓])(\[\d+\]|<\d+>)$/) ?? [];
  if (power) return mathElement("msup", symbol(arrow), mathElement("mn", power.replace(/[<>]/g, "")));
  // As operators, brackets would stretch and arrows would stand apart from their numbers.
  return mathElement(
    /^\d/.test(token) ? "mn" : "mtext",
    /^\|+$/.test(token) ? `\u2009${token}\u2009` : token,
  );
}

/** A formula does not wrap, so a long one is cut into pieces that may. @param {string} text */
function formula(text) {
  const tokens = text.match(/"(?:\\.|[^"\\])*"|\d+\/\d+|[↑↓](?:\[\d+\]|<\d+>)|\d+|[a-z_]+|\|+|./gisu) ?? [];
  const whole = make("span");
  let piece = whole.appendChild(mathElement("math"));
  for (const token of tokens) {
    if (token.length > 24) whole.append(token);
    else if (token !== " ") piece.append(symbol(token));
    if (token.length > 24 || /^[ ,|]/.test(token)) {
      whole.append(token === " " ? " " : make("wbr"));
      piece = whole.appendChild(mathElement("math"));
    }
  }
  return whole;
}

/** @param {Phrase} phrase */
export function showPhrase({ math, words }) {
  // A call with a board in it is code.
  if (math?.includes('("')) return make("code", {}, math);
  return math && math.length < LONGEST_FORMULA ? formula(math) : (math ?? words ?? "");
}

/** In an image, nothing in an SVG can run. @param {string} svg */
export function showPicture(svg) {
  const labels = new DOMParser()
    .parseFromString(svg.replace(/<style>.*<\/style>/, ""), "image/svg+xml")
    .querySelectorAll("text");
  const alt = `Picture: ${[...labels].map((label) => label.textContent).join(" ")}`.slice(0, 400);
  return make("img", { src: `data:image/svg+xml,${encodeURIComponent(svg)}`, alt });
}

/** @param {Block} block */
function showBlock({ text, svg, label, line, remark, header, rows, omitted }) {
  if (svg) return showPicture(svg);
  if (rows) {
    const head = make("thead", {}, make("tr", {}, ...(header ?? []).map((name) => make("th", {}, name))));
    const body = rows.map((row) => make("tr", {}, ...row.map((cell) => make("td", {}, showPhrase(cell)))));
    const table = make("table", {}, head, make("tbody", {}, ...body));
    return make(
      "div",
      { class: "scroll", tabindex: "0" },
      table,
      make("p", { class: "remark" }, omitted ? `and ${omitted} more rows` : ""),
    );
  }
  if (!line) return make(/\n | {2}/.test(text ?? "") ? "pre" : "p", {}, text ?? "");
  const phrases = line.flatMap((phrase) => [showPhrase(phrase), " "]);
  const body = make("span", {}, ...phrases, make("span", { class: "remark" }, remark ? `(${remark})` : ""));
  return label ? make("p", { class: "fact" }, make("span", {}, label), " ", body) : make("p", {}, body);
}

/** @param {Block[]} blocks */
export function showBlocks(blocks) {
  return make("div", { class: "blocks" }, ...blocks.map(showBlock));
}

/** @param {Result} result */
export function showResult({ blocks, copies = {} }) {
  const buttons = Object.entries(copies).map(([format, text]) => {
    const copy = button(
      format,
      async () => {
        copy.textContent = await navigator.clipboard.writeText(text).then(
          () => "Copied",
          () => "Not allowed",
        );
        setTimeout(() => (copy.textContent = format), 1200);
      },
      { "aria-label": `Copy as ${format}`, title: `Copy as ${format}` },
    );
    return copy;
  });
  return make(
    "div",
    { class: "result" },
    showBlocks(blocks),
    make("div", { class: "tools small" }, ...buttons),
  );
}

/** @param {import("./server.js").Failure} failure */
export function showFailure({ message }) {
  return make("p", { class: "error", role: "alert" }, message);
}
