// Setting up a position, seeing what its moves are worth, and playing it.

import { change, resized, sizeOf, sourceOf } from "./cells.js";
import { asksForFile, button, byId, make } from "./dom.js";

import { showGrid } from "./grid.js";
import { showBlocks, showFailure, showPhrase } from "./results.js";
import { Task, catalogue } from "./server.js";

/**
 * @typedef {import("./cells.js").Cells} Cells
 * @typedef {import("./cells.js").Place} Place
 * @typedef {import("./server.js").Failure} Failure
 * @typedef {{label: string, clicks: Place[][], best: boolean, worth?: import("./results.js").Phrase}} Advice
 * @typedef {{cells: Cells, mover: string, replies: string[], choices: string[], clicks: Place[][][],
 *   owners: {cell: Place, side: string}[], result: string | null}} Turn
 */

const task = new Task(byId("board-status"));

/** @param {string | undefined} name */
const gameNamed = (name) => catalogue.games.find((game) => game.name === name);
/** All but the game and its cells come from a file. @param {import("./cells.js").Game} game */
const newSetup = (game) => ({
  game,
  cells: game.start.split("/").map((row) => [...row]),
  score: "0",
  notes: /** @type {string[]} */ ([]),
  more: /** @type {string[]} */ ([]),
  untilChanged: /** @type {string[]} */ ([]),
});
let setup = newSetup(catalogue.games[0]);
/** Null while the board is being set up. @type {{engine: string, moves: {label: string, by: string}[], turn: Turn | null} | null} */
let match = null;
/** @type {string[]} */
let picked = [];
/** @type {Advice[]} */
let advice = [];

/** @param {string} side */
const nameOf = (side) => setup.game.players[Number(side === "R")];
/** @param {string} side */
const other = (side) => (side === "L" ? "R" : "L");

function drawBoard() {
  const atOneCell = advice.filter((move) => move.clicks[0].length === 1);
  showGrid(byId("board"), {
    game: setup.game,
    cells: match?.turn?.cells ?? setup.cells,
    click: match ? pick : edit,
    typed: match ? null : advise,
    picked,
    owners: new Map(match?.turn?.owners.map(({ cell, side }) => [String(cell), side])),
    advice: new Map(atOneCell.map((move) => [String(move.clicks[0][0]), move])),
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
  const source = sourceOf(setup.game, setup.cells, [...setup.more, ...setup.untilChanged]) + score;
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
  // Drawing numbers that are being typed anew would move the caret.
  if (match || setup.game.layout !== "numbers") drawBoard();
}

export async function showBoards() {
  const [game, size] = [setup.game, sizeOf(setup.game, setup.cells)];
  [picked, advice] = [[], []];
  [byId("game").value, byId("rows").valueAsNumber, byId("columns").valueAsNumber] = [
    game.name,
    size[0],
    size[1],
  ];
  for (const option of byId("first").querySelectorAll("option")) option.textContent = nameOf(option.value);
  for (const id of ["play", "play-second"]) byId(id).hidden = Boolean(match);
  for (const id of ["undo", "edit"]) byId(id).hidden = !match;
  const worth = game.isScored ? `the final score for ${nameOf("L")}` : "the value that it leaves";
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

/** @param {() => unknown} alter */
function changeCells(alter) {
  setup.untilChanged = [];
  setUp(alter);
}

/** @param {number} y @param {number} x In a row of numbers, 0 removes one and 1 adds one. */
function edit(y, x) {
  const { game, cells } = setup;
  changeCells(() => {
    if (game.layout !== "numbers") change(game, cells, [y, x]);
    else if (x) cells[y].push(game.letters[0]);
    else cells[y].pop();
  });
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
  const [name, { choices, clicks }] = [String([y, x]), match.turn];
  const ways = choices.flatMap((label, i) =>
    clicks[i].map((places) => ({ label, clicks: places.map(String) })),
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
  /** @type {Partial<Omit<typeof setup, "game">> & {game?: string, first?: string, error?: Failure} | null} */
  const answer = await task.run("open", file);
  if (!answer) return;
  const game = gameNamed(answer.game);
  if (!game)
    return byId("advice").replaceChildren(
      showFailure(answer.error ?? { message: "this game has no board here" }),
    );
  byId("first").value = answer.first ?? "L";
  setUp(() => (setup = { ...newSetup(game), ...answer, game }));
}

byId("game").append(...catalogue.games.map(({ name, title }) => make("option", { value: name }, title)));
byId("game").addEventListener("change", () =>
  setUp(() => (setup = newSetup(gameNamed(byId("game").value) ?? setup.game))),
);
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
  byId(id).addEventListener("change", () =>
    changeCells(() => (setup.cells = resized(setup.game, setup.cells, size()))),
  );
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
