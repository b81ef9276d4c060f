// A cell's text, with completion, help and the underline of an error.

import { make } from "./dom.js";

/** @typedef {{name: string, signature: string, doc: string, example: string}} Builtin */

/** What can be completed. @type {{builtins: Builtin[], variables: string[]}} */
export const vocabulary = { builtins: [], variables: [] };

const MOST_COMPLETIONS = 8;
let editors = 0;

/** @param {string} name */
const plain = (name) => name.toLowerCase().replaceAll("_", "");

/** The function whose brackets are open at the end of `before`. @param {string} before */
function enclosingCall(before) {
  const open = [];
  for (const [token, name] of before.matchAll(/"[^"\n]*"|#.*|(\w*)\(|\)/g)) {
    if (token === ")") open.pop();
    else if (name !== undefined) open.push(name);
  }
  return open.findLast((name) => name !== "") ?? "";
}

export class Editor {
  #id = `completions-${++editors}`;
  input = make("textarea", {
    class: "code",
    "aria-label": "Cell",
    "aria-autocomplete": "list",
    "aria-controls": this.#id,
    spellcheck: "false",
    autocapitalize: "off",
  });
  #mirror = make("div", { class: "code mirror", "aria-hidden": "true" });
  #list = make("ul", {
    class: "completions",
    id: this.#id,
    role: "listbox",
    "aria-label": "Completions",
    hidden: "",
  });
  #help = make("p", { class: "hint help" });
  element = make(
    "div",
    {},
    make("div", { class: "editor" }, this.#mirror, this.input),
    this.#help,
    this.#list,
  );
  /** @type {string[]} */ #choices = [];
  #chosen = 0;

  /** @param {string} source */
  constructor(source) {
    this.input.value = source;
    this.underline(null);
    this.input.addEventListener("input", () => {
      this.underline(null);
      const typed = plain(this.#word());
      const names = new Set([...vocabulary.variables, ...vocabulary.builtins.map((builtin) => builtin.name)]);
      const matches = [...names].filter((name) => typed.length > 1 && plain(name).startsWith(typed)).sort();
      this.#offer(matches.some((name) => plain(name) === typed) ? [] : matches.slice(0, MOST_COMPLETIONS), 0);
    });
    this.input.addEventListener("keydown", (event) => this.#press(event));
    this.input.addEventListener("keyup", () => this.#explain());
    this.input.addEventListener("click", () => this.#offer([], 0));
    this.input.addEventListener("blur", () => (this.#list.hidden = true));
  }

  /** @param {import("./server.js").Failure["extent"]} extent Lines and columns, from 1. */
  underline(extent) {
    const text = `${this.input.value} `;
    const lines = text.split("\n");
    const [from, to] =
      extent?.map(
        ([line, column]) =>
          lines.slice(0, line - 1).join("\n").length +
          Number(line > 1) +
          [...(lines[line - 1] ?? "")].slice(0, column - 1).join("").length,
      ) ?? [];
    const end = Math.max(to, from + 1);
    this.#mirror.replaceChildren(
      ...(extent ? [text.slice(0, from), make("mark", {}, text.slice(from, end)), text.slice(end)] : [text]),
    );
    this.input.setAttribute("aria-invalid", String(Boolean(extent)));
  }

  #before() {
    return this.input.value.slice(0, this.input.selectionStart);
  }

  /** The name being typed, outside texts and comments. */
  #word() {
    const line =
      this.#before()
        .split("\n")
        .at(-1)
        ?.replace(/"[^"]*"/g, " ") ?? "";
    return /["#]/.test(line) ? "" : (line.match(/[a-z_]\w*$/i)?.[0] ?? "");
  }

  /**
   * @param {string[]} choices
   * @param {number} chosen
   */
  #offer(choices, chosen) {
    [this.#choices, this.#chosen, this.#list.hidden] = [choices, chosen, choices.length === 0];
    this.#list.replaceChildren(
      ...choices.map((name, i) => {
        const item = make(
          "li",
          { id: `${this.#id}-${i}`, role: "option", "aria-selected": String(i === chosen) },
          name,
        );
        item.addEventListener("mousedown", (event) => this.#accept(name, event));
        return item;
      }),
    );
    this.input.setAttribute("aria-activedescendant", choices.length ? `${this.#id}-${chosen}` : "");
    this.#explain();
  }

  #explain() {
    const names = [this.#choices[this.#chosen] ?? "", this.#word(), enclosingCall(this.#before())].map(plain);
    const builtin = names
      .map((name) => vocabulary.builtins.find((builtin) => plain(builtin.name) === name))
      .find(Boolean);
    const doc = builtin?.doc.split("`").map((piece, i) => (i % 2 ? make("code", {}, piece) : piece)) ?? [];
    this.#help.replaceChildren(
      ...(builtin
        ? [make("code", {}, builtin.signature), ": ", ...doc, " Example: ", make("code", {}, builtin.example)]
        : []),
    );
  }

  /**
   * @param {string} name
   * @param {Event} event
   */
  #accept(name, event) {
    event.preventDefault();
    const end = this.input.selectionStart;
    this.input.setRangeText(name, end - this.#word().length, end, "end");
    this.input.dispatchEvent(new Event("input"));
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const count = this.#list.hidden ? 0 : this.#choices.length;
    if (count === 0) return;
    if (event.key === "ArrowDown" || event.key === "ArrowUp") {
      event.preventDefault();
      this.#offer(this.#choices, (this.#chosen + (event.key === "ArrowDown" ? 1 : count - 1)) % count);
    } else if (["Tab", "Enter"].includes(event.key) && !event.shiftKey && !event.ctrlKey && !event.metaKey) {
      this.#accept(this.#choices[this.#chosen], event);
    } else if (["Escape", "Enter", "ArrowLeft", "ArrowRight"].includes(event.key)) {
      this.#offer([], 0);
    }
  }
}
