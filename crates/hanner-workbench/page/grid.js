// A board as buttons, which the arrow keys move between.

import { button, make } from "./dom.js";
import { cellName, columnName } from "./cells.js";

/**
 * @typedef {object} View
 * @property {import("./cells.js").Game} game
 * @property {import("./cells.js").Cells} cells
 * @property {(y: number, x: number) => void} click
 * @property {(() => void) | null} typed Called after a number is typed. Null in play.
 * @property {string[]} picked The places clicked so far for a move. A place is keyed as `String` writes it.
 * @property {Map<string, string>} owners Who covered each cell.
 * @property {Map<string, {best: boolean, worth?: import("./results.js").Phrase}>} advice On the cells that are a whole move.
 */

/** @type {Record<string, string>} */
const CONTENTS = {
  ".": "empty",
  "#": "blocked",
  x: "black",
  o: "white",
};

/** @param {View} view @param {number} y @param {number} x */
function cell({ game, cells, click, picked, owners, advice }, y, x) {
  const [letter, place, isNumber] = [cells[y][x], String([y, x]), game.layout === "numbers"];
  const isDrawn = ".#xoXO".includes(letter);
  const text =
    game.layout === "lines" ? (advice.get(place)?.worth?.math ?? "") : isDrawn && !isNumber ? "" : letter;
  const content = isNumber ? letter : (game.pieces[letter] ?? CONTENTS[letter] ?? letter);
  return button(text, () => click(y, x), {
    class: `${isNumber ? "number" : ""} ${advice.get(place)?.best ? "best" : ""}`,
    "aria-label": `${cellName(game, cells, [y, x])}, ${content}`,
    "aria-pressed": String(picked.includes(place)),
    "data-place": `${y} ${x}`,
    "data-letter": letter,
    "data-owner": owners.get(place) ?? "",
  });
}

/** @param {View} view */
function numberRows(view) {
  const { game, cells, typed } = view;
  const piece = game.pieces[game.letters[0]];
  const number = (/** @type {number} */ y, /** @type {number} */ x) => {
    if (!typed) return Object.assign(cell(view, y, x), { disabled: x > 0 && x < cells[y].length - 1 });
    const input = make("input", {
      value: cells[y][x],
      "aria-label": `Row ${y + 1}, ${piece} ${x + 1}`,
      "data-place": `${y} ${x}`,
    });
    input.addEventListener("input", () => {
      cells[y][x] = input.value;
      typed();
    });
    return input;
  };
  const more = (/** @type {number} */ y) =>
    ["−", "+"].map((sign, i) =>
      button(sign, () => view.click(y, i), {
        "aria-label": `${i ? `Add a ${piece} to` : `Remove a ${piece} from`} row ${y + 1}`,
        "data-place": `${y} ${sign}`,
      }),
    );
  return make(
    "div",
    { class: "numbers" },
    ...cells.map((row, y) =>
      make("div", { class: "tools" }, ...row.map((_, x) => number(y, x)), ...(typed ? more(y) : [])),
    ),
  );
}

/** @param {View} view */
function squares(view) {
  const { game, cells } = view;
  const [step, columns, grid] = [
    game.layout === "lines" ? 2 : 1,
    cells[0].length,
    make("div", { class: `grid ${game.layout}` }),
  ];
  grid.style.setProperty(
    "--tracks",
    step === 2 ? `repeat(${(columns - 1) / 2}, 3fr 5fr) 3fr` : `repeat(${columns}, 1fr)`,
  );
  grid.style.setProperty("--width", `${1.6 + columns * (step === 2 ? 2.4 : 3)}rem`);
  cells.forEach((row, y) => {
    grid.append(make("span", {}, y % step ? "" : String(Math.ceil((cells.length - y) / step))));
    grid.append(
      ...row.map((letter, x) =>
        step === 1 || (x + y) % 2
          ? cell(view, y, x)
          : make("span", { class: y % 2 ? "box" : "dot" }, letter.replace(/[.+]/, "")),
      ),
    );
  });
  grid.append(
    make("span"),
    ...cells[0].map((_, x) => make("span", {}, x % step ? "" : columnName(game, x / step))),
  );
  grid.querySelectorAll("button").forEach((square, i) => (square.tabIndex = i ? -1 : 0));
  grid.addEventListener("focusin", ({ target }) =>
    grid.querySelectorAll("button").forEach((square) => (square.tabIndex = square === target ? 0 : -1)),
  );
  grid.addEventListener("keydown", (event) => {
    const [down, right] =
      { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -step], ArrowRight: [0, step] }[event.key] ?? [];
    const [y, x] = /** @type {HTMLElement} */ (event.target).dataset.place?.split(" ").map(Number) ?? [];
    if (down === undefined || right === undefined) return;
    event.preventDefault();
    // Lines in one row lie between those of the next.
    const near = step === 2 && down ? [1, -1] : [0];
    near
      .map((shift) => at(grid, `${y + down} ${x + right + shift}`))
      .find(Boolean)
      ?.focus();
  });
  return grid;
}

/**
 * @param {HTMLElement} board
 * @param {string | undefined} place
 * @returns {HTMLElement | null}
 */
function at(board, place) {
  return board.querySelector(`[data-place="${place}"]`);
}

/** Draws the board anew, and keeps the focus where it was. @param {HTMLElement} board @param {View} view */
export function showGrid(board, view) {
  const place = /** @type {HTMLElement} */ (document.activeElement).dataset.place;
  board.replaceChildren(view.game.layout === "numbers" ? numberRows(view) : squares(view));
  at(board, place)?.focus();
}
