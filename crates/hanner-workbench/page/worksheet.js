// The cells, their order, and keeping them in the browser.

import { asksForFile, button, byId, make } from "./dom.js";
import { Editor, vocabulary } from "./editor.js";
import { toCells, toFile } from "./format.js";
import { showFailure, showResult } from "./results.js";
import { Task, sheet } from "./server.js";
import * as storage from "./storage.js";

/** @typedef {import("./storage.js").Stored} Stored */

/** @type {Cell[]} */
let cells = [];
const asStored = () => cells.map((cell) => ({ source: cell.editor.input.value, ran: cell.ran }));
const asFile = () => toFile(cells.map((cell) => cell.editor.input.value));

class Cell {
  #status = make("span", { class: "status" });
  #output = make("div", { class: "output", "aria-live": "polite" });
  task = new Task(this.#status);

  /** @param {Stored} stored */
  constructor({ source, ran }) {
    this.ran = ran;
    this.editor = new Editor(source);
    const run = button("Run", () => this.run());
    const below = button("Add below", () => add(cells.indexOf(this) + 1));
    const tools = make(
      "div",
      { class: "tools small" },
      run,
      below,
      button("Delete", () => this.#remove()),
      this.#status,
    );
    this.element = make("div", { class: "cell" }, this.editor.element, tools, this.#output);
    this.editor.input.addEventListener("input", () => {
      this.ran = false;
      store();
    });
    this.editor.input.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || !(event.shiftKey || event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      this.run();
      if (event.shiftKey && this === cells.at(-1) && this.editor.input.value) add(cells.length);
    });
  }

  /** Whether it ended well. */
  async run() {
    this.ran = false;
    store();
    /** @type {{results?: import("./results.js").Result[], names?: string[], error?: import("./server.js").Failure} | null} */
    const answer = await this.task.run("run", { sheet: sheet.name, source: this.editor.input.value });
    if (!answer) return false;
    this.#output.replaceChildren(
      ...(answer.results ?? []).map(showResult),
      ...(answer.error ? [showFailure(answer.error)] : []),
    );
    this.editor.underline(answer.error?.extent);
    vocabulary.variables = answer.names ?? vocabulary.variables;
    this.ran = !answer.error;
    store();
    return this.ran;
  }

  #remove() {
    const index = cells.indexOf(this);
    if (this.editor.input.value && !keep()) return;
    this.task.cancel();
    this.element.remove();
    cells.splice(index, 1);
    if (cells.length) cells[Math.max(0, index - 1)].editor.input.focus();
    else add(0);
    store();
  }
}

/** @param {number} index */
function add(index) {
  const cell = new Cell({ source: "", ran: false });
  byId("cells").insertBefore(cell.element, cells[index]?.element ?? null);
  cells.splice(index, 0, cell);
  cell.editor.input.focus();
  store();
}

/** Whether the browser had room for it. @param {() => void} write */
function inStorage(write) {
  try {
    write();
    byId("restore").hidden = storage.earlier().length === 0;
    return true;
  } catch {
    byId("notice").textContent = "The browser cannot keep this worksheet. Save it to a file.";
    return false;
  }
}

const store = () => inStorage(() => storage.store(asStored()));

/** Before cells go: whether they are kept, or the user does without. */
const keep = () =>
  inStorage(() => storage.keep(asStored())) || confirm("The browser cannot keep these cells. Go on?");

/** Shows what another tab has stored. Cells that are the same keep their results. @param {Stored[]} next */
function follow(next) {
  const own = [...cells];
  cells = next.map(({ source }) => {
    const index = own.findIndex((cell) => cell.editor.input.value === source);
    return index < 0 ? new Cell({ source, ran: false }) : own.splice(index, 1)[0];
  });
  for (const cell of own) {
    cell.task.cancel();
    cell.element.remove();
  }
  cells.forEach((cell, i) => {
    cell.ran = next[i].ran;
    const there = byId("cells").children[i] ?? null;
    if (there !== cell.element) byId("cells").insertBefore(cell.element, there);
  });
  byId("restore").hidden = storage.earlier().length === 0;
}

/** Runs the cells in order, until one fails. @param {Cell[]} chosen */
async function runInTurn(chosen) {
  for (const cell of chosen) {
    if (!cell.element.isConnected || !(await cell.run())) return;
  }
}

/** Shows other cells, with no variables yet. @param {Stored[]} next */
function show(next) {
  for (const cell of cells) cell.task.cancel();
  sheet.name = crypto.randomUUID();
  cells = (next.length ? next : [{ source: "", ran: false }]).map((cell) => new Cell(cell));
  byId("cells").replaceChildren(...cells.map((cell) => cell.element));
  byId("notice").textContent = "";
  store();
  runInTurn(cells.filter((cell) => cell.ran));
}

/** @param {string} text */
function open(text) {
  try {
    const next = toCells(text).map((source) => ({ source, ran: true }));
    if (keep()) show(next);
  } catch (error) {
    byId("notice").textContent = String(error instanceof Error ? error.message : error);
  }
}

/** @param {File} file */
export function openWorksheet(file) {
  const reader = new FileReader();
  reader.addEventListener("load", () => open(String(reader.result)));
  if (file.size > 1 << 20) byId("notice").textContent = "too large: a worksheet may have at most 1 MiB";
  else reader.readAsText(file);
}

/** @param {[string, string][]} examples Names and texts. The first is for a first visit. */
export function startWorksheet(examples) {
  for (const source of examples.flatMap(([, text]) => toCells(text))) storage.examples.add(source);
  const menu = byId("examples");
  menu.append(...examples.map(([name, text]) => make("option", { value: text }, name)));
  menu.addEventListener("change", () => {
    open(menu.value);
    menu.value = "";
  });
  byId("run-all").addEventListener("click", () => runInTurn([...cells]));
  byId("add-cell").addEventListener("click", () => add(cells.length));
  byId("restore").addEventListener("click", () => inStorage(() => show(storage.stepBack(asStored()))));
  byId("save").addEventListener("click", () => {
    const href = URL.createObjectURL(new Blob([asFile()]));
    make("a", { href, download: "worksheet.hn" }).click();
  });
  asksForFile("open", "open-file", openWorksheet);
  storage.onChange(follow);
  const kept = storage.current();
  if (kept) show(kept);
  else open(examples[0][1]);
}
