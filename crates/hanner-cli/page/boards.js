// Setting up a position, seeing what its moves are worth, and playing it.

import { asksForFile, button, byId, make } from "./dom.js";
import { GAMES, cellName, change, clicksOf, resized, sizeOf, sourceOf } from "./games.js";
import { showGrid } from "./grid.js";
import { showBlocks, showFailure, showPhrase } from "./results.js";
import { Task } from "./server.js";

/**
 * @typedef {import("./games.js").Cells} Cells
 * @typedef {import("./server.js").Failure} Failure
 * @typedef {{label: string, best: boolean, worth?: import("./results.js").Phrase}} Advice
 * @typedef {{cells: Cells, mover: string, replies: string[], choices: string[], result: string | null}} Turn
 */

const task = new Task(byId("board-status"));

/** `score`, `notes` and `more`, which is the scoring and any ko, come from a file. @param {string} game */
const newSetup = (game) => ({
  game,
  cells: GAMES[game].start.split("/").map((row) => [...row]),
  score: "0",
  notes: /** @type {string[]} */ ([]),
  more: /** @type {string[]} */ ([]),
});

let setup = newSetup("domineering");
/** Null while the board is being set up. @type {{engine: string, moves: {label: string, by: string}[], turn: Turn | null} | null} */
let match = null;
/** @type {string[]} */
let picked = [];
/** @type {Advice[]} */
let advice = [];

/** @param {string} side */
const nameOf = (side) => (GAMES[setup.game].players ?? ["Left", "Right"])[Number(side === "R")];
/** @param {string} side */
const other = (side) => (side === "L" ? "R" : "L");

function drawBoard() {
  const covers = ["domineering", "cram"].includes(setup.game) ? (match?.moves ?? []) : [];
  showGrid(byId("board"), {
    game: setup.game,
    cells: match?.turn?.cells ?? setup.cells,
    click: match ? pick : edit,
    typed: match ? null : advise,
    picked,
    owners: new Map(covers.flatMap(({ label, by }) => label.split("-").map((cell) => [cell, by]))),
    advice: new Map(advice.map((move) => [move.label, move])),
  });
}

function drawMoves() {
  const labels = match ? (match.turn?.choices ?? []) : advice.map((move) => move.label);
  const hadFocus =
    byId("moves").contains(document.activeElement) &&
    [...byId("moves").children].indexOf(/** @type {Element} */ (document.activeElement));
  const buttons = labels.map((label) => {
    const { best, worth } = advice.find((move) => move.label === label) ?? {};
    const content = make("span", {}, label, ...(worth ? [": ", showPhrase(worth)] : []), best ? " ✓" : "");
    return button(content, () => play(label), { class: best ? "best" : "" });
  });
  byId("moves").replaceChildren(...buttons);
  if (hadFocus !== false) (buttons[hadFocus] ?? buttons[0] ?? byId("undo")).focus();
}

function request() {
  const score = setup.score === "0" ? "" : ` + (${setup.score})`;
  const source = sourceOf(setup.game, setup.cells, setup.more) + score;
  return {
    source,
    first: byId("first").value,
    moves: match?.moves.map((move) => move.label) ?? [],
    engine: match?.engine,
  };
}

async function advise() {
  advice = [];
  for (const id of ["advice", "wide-tables"]) byId(id).replaceChildren();
  drawMoves();
  /** @type {{blocks?: import("./results.js").Block[], moves?: Advice[], error?: Failure} | null} */
  const answer = await task.run("advice", request());
  if (!answer) return;
  advice = answer.moves ?? [];
  const source = make("pre", { class: "hint" }, match ? "" : request().source);
  const blocks = answer.blocks ?? [];
  const wide = blocks.filter((block) => (block.header?.length ?? 0) > 5);
  byId("wide-tables").replaceChildren(showBlocks(wide));
  const notes = setup.notes.map((text) => ({ text }));
  byId("advice").replaceChildren(
    answer.error
      ? showFailure(answer.error)
      : showBlocks([...notes, ...blocks.filter((block) => !wide.includes(block))]),
    make("div", { class: "blocks" }, source),
  );
  drawMoves();
  // Drawing coins that are being typed anew would move the caret.
  if (match || setup.game !== "coins") drawBoard();
}

export async function showBoards() {
  const [game, size] = [GAMES[setup.game], sizeOf(setup.game, setup.cells)];
  [picked, advice] = [[], []];
  [byId("game").value, byId("rows").valueAsNumber, byId("columns").valueAsNumber] = [
    setup.game,
    size[0],
    size[1],
  ];
  for (const option of byId("first").querySelectorAll("option")) option.textContent = nameOf(option.value);
  for (const id of ["play", "play-second"]) byId(id).hidden = Boolean(match);
  for (const id of ["undo", "edit"]) byId(id).hidden = !match;
  const worth = ["coins", "boxes", "go"].includes(setup.game)
    ? `the final score for ${nameOf("L")}`
    : "the value that it leaves";
  byId("board-hint").textContent =
    `${match ? "Click a move's cells in turn, or choose it from the list." : game.hint} Each move shows ${worth}, and ✓ marks the best.`;
  byId("turn").textContent = match ? "Thinking…" : "";
  drawBoard();
  if (match) {
    /** @type {Partial<Turn> & {error?: Failure} | null} */
    const answer = await task.run("board", request());
    if (!answer || !match) return;
    if (answer.error) return byId("turn").replaceChildren(showFailure(answer.error));
    const [turn, engine] = [/** @type {Turn} */ (answer), match.engine];
    match.turn = turn;
    match.moves.push(...turn.replies.map((label) => ({ label, by: engine })));
    const reply = turn.replies.length ? `${nameOf(engine)} played ${turn.replies.join(", ")}. ` : "";
    byId("turn").textContent = reply + (turn.result ?? `Your move, as ${nameOf(turn.mover)}.`);
    drawBoard();
  }
  await advise();
}

/** @param {() => unknown} alter */
function setUp(alter) {
  match = null;
  alter();
  showBoards();
}

function liftKo() {
  setup.more = setup.more.slice(0, 1);
}

/** @param {number} y @param {number} x For coins, 0 removes one and 1 adds one. */
function edit(y, x) {
  liftKo();
  setUp(() =>
    setup.game !== "coins"
      ? change(setup.game, setup.cells, y, x)
      : x
        ? setup.cells[y].push("1")
        : setup.cells[y].pop(),
  );
}

/** @param {string} label */
function play(label) {
  match ??= { engine: other(byId("first").value), moves: [], turn: null };
  match.moves.push({ label, by: other(match.engine) });
  if (match.turn) match.turn.choices = [];
  showBoards();
}

/** Plays the move that the clicks so far spell. A click that fits none starts anew. @param {number} y @param {number} x */
function pick(y, x) {
  if (!match?.turn) return;
  const name = cellName(setup.game, match.turn.cells, y, x);
  const ways = match.turn.choices.flatMap((label) =>
    clicksOf(setup.game, label).map((clicks) => ({ label, clicks })),
  );
  const fitting = (/** @type {string[]} */ start) =>
    ways.find(({ clicks }) => start.every((cell, i) => clicks[i] === cell));
  picked = [[...picked, name], [name]].find(fitting) ?? [];
  const way = fitting(picked);
  if (way?.clicks.length === picked.length) play(way.label);
  else drawBoard();
}

/** @param {File} file */
export async function openBoard(file) {
  /** @type {{game?: string, cells?: Cells, score?: string, first?: string, notes?: string[], more?: string[], error?: Failure} | null} */
  const answer = await task.run("open", file);
  if (!answer) return;
  const { game = "", cells, score = "0", notes = [], more = [], first } = answer;
  if (!cells || !GAMES[game])
    return byId("advice").replaceChildren(
      showFailure(answer.error ?? { message: "this game has no board here" }),
    );
  byId("first").value = first ?? "L";
  setUp(() => (setup = { game, cells, score, notes, more }));
}

byId("game").append(...Object.entries(GAMES).map(([value, { title }]) => make("option", { value }, title)));
byId("game").addEventListener("change", () => setUp(() => (setup = newSetup(byId("game").value))));
byId("first").addEventListener("change", () => setUp(() => {}));
byId("edit").addEventListener("click", () => setUp(() => {}));
byId("clear").addEventListener("click", () =>
  setUp(
    () =>
      (setup = { ...newSetup(setup.game), cells: resized(setup.game, [], sizeOf(setup.game, setup.cells)) }),
  ),
);
for (const id of ["rows", "columns"]) {
  const size = () =>
    ["rows", "columns"].map((id) => Math.max(1, Math.min(19, Math.round(byId(id).valueAsNumber) || 1)));
  byId(id).addEventListener("change", () => {
    liftKo();
    setUp(() => (setup.cells = resized(setup.game, setup.cells, size())));
  });
}
for (const id of ["play", "play-second"]) {
  byId(id).addEventListener("click", () => {
    match = {
      engine: id === "play" ? other(byId("first").value) : byId("first").value,
      moves: [],
      turn: null,
    };
    showBoards();
    byId("undo").focus();
  });
}
byId("undo").addEventListener("click", () => {
  if (match)
    match.moves.length = Math.max(
      0,
      match.moves.findLastIndex((move) => move.by !== match?.engine),
    );
  showBoards();
});
asksForFile("open-board", "board-file", openBoard);
