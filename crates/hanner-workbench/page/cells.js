// The cells of a board that is being set up, in each of the layouts. The games are the server's.

/**
 * @typedef {string[][]} Cells
 * @typedef {[number, number]} Place A row and a column.
 * @typedef {object} Game
 * @property {string} name The function that builds a position.
 * @property {string} title
 * @property {"squares" | "points" | "lines" | "numbers"} layout
 * @property {string} columns The letters that name them.
 * @property {string} letters A click goes through these. The first is an empty cell.
 * @property {Record<string, string>} pieces What its own letters stand for.
 * @property {string} start
 * @property {string} hint
 * @property {string[]} players
 * @property {boolean} isScored
 */

/** Rows and columns as a player counts them. @param {Game} game @param {Cells} cells */
export function sizeOf(game, cells) {
  const lengths = [cells.length, Math.max(...cells.map((row) => row.length))];
  return game.layout === "lines" ? lengths.map((length) => (length - 1) / 2) : lengths;
}

/**
 * A board of that size, with what fits of `cells`.
 * @param {Game} game
 * @param {Cells} cells
 * @param {number[]} size
 */
export function resized(game, cells, size) {
  const hasDots = game.layout === "lines";
  const [rows, columns] = size.map((length) => (hasDots ? 2 * length + 1 : length));
  const blank = (/** @type {number} */ y, /** @type {number} */ x) =>
    hasDots && y % 2 === 0 && x % 2 === 0 ? "+" : game.letters[0];
  return Array.from({ length: rows }, (_, y) =>
    Array.from({ length: columns }, (_, x) => cells[y]?.[x] ?? blank(y, x)),
  );
}

/** Makes a cell the next thing that it can be. @param {Game} game @param {Cells} cells @param {Place} place */
export function change(game, cells, [y, x]) {
  const letters = game.layout === "lines" ? [".-", ".|"][y % 2] : game.letters;
  cells[y][x] = letters[(letters.indexOf(cells[y][x]) + 1) % letters.length];
  if (game.layout !== "lines") return;
  // What is open again loses its initial.
  for (const side of [-1, 1]) {
    const [row, column] = y % 2 ? [y, x + side] : [y + side, x];
    if (cells[row]?.[column]) cells[row][column] = ".";
  }
}

/**
 * The call that builds the position.
 * @param {Game} game
 * @param {Cells} cells
 * @param {string[]} more Further arguments.
 */
export function sourceOf(game, cells, more) {
  const rows =
    game.layout === "numbers"
      ? cells.map((row) => `[${row.filter((number) => number.trim()).join(", ")}]`)
      : [JSON.stringify(cells.map((row) => row.join("")).join("/"))];
  return `${game.name}(${[...rows, ...more.map((text) => JSON.stringify(text))].join(", ")})`;
}

/**
 * @param {Game} game
 * @param {number} x
 * @returns {string}
 */
export function columnName(game, x) {
  const count = game.columns.length;
  return (x < count ? "" : columnName(game, Math.floor(x / count) - 1)) + game.columns[x % count];
}

/** What a cell is called. @param {Game} game @param {Cells} cells @param {Place} place */
export function cellName(game, cells, [y, x]) {
  if (game.layout === "numbers")
    return `${y + 1} ${x === 0 ? "left" : x === cells[y].length - 1 ? "right" : "middle"}`;
  if (game.layout !== "lines") return columnName(game, x) + (cells.length - y);
  const dot = (/** @type {number} */ row, /** @type {number} */ column) =>
    columnName(game, column) + ((cells.length + 1) / 2 - row);
  return dot(Math.ceil(y / 2), Math.floor(x / 2)) + dot(Math.floor(y / 2), Math.ceil(x / 2));
}
