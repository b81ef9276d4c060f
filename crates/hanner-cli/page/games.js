// What the page knows of each game: how its board is set up and named. The rules are the server's.

/**
 * @typedef {string[][]} Cells
 * @typedef {{title: string, letters: string, start: string, hint: string, players?: string[]}} Game
 *   A click goes through `letters`, of which the first is an empty cell.
 */

const STONES = "Click a cell to change it. Left is black.";

/** @type {Record<string, Game>} */
export const GAMES = {
  domineering: {
    title: "Domineering",
    letters: ".#",
    start: "..../..../....",
    hint: "Click a cell to block it. Left plays upright.",
  },
  cram: { title: "Cram", letters: ".#", start: "..../..../....", hint: "Click a cell to block it." },
  clobber: { title: "Clobber", letters: ".xo", start: "xoxo/oxox/xo..", hint: STONES },
  konane: { title: "Kōnane", letters: ".xo#", start: "xoxo./ox..o/xoxox/.xox.", hint: STONES },
  amazons: { title: "Amazons", letters: ".xo#", start: "x.../..../#..o", hint: STONES },
  toads_and_frogs: {
    title: "Toads and Frogs",
    letters: ".TF",
    start: "TT..FF",
    hint: "Click a cell to change it. Left's toads move right.",
  },
  coins: {
    title: "Coin rows",
    letters: "1",
    start: "4172/35",
    hint: "Type each coin's worth. A move takes a coin from an end.",
  },
  boxes: {
    title: "Dots and Boxes",
    letters: ".",
    start: "+-+.+.+/|....../+.+.+.+/......./+.+-+.+",
    hint: "Click a line to draw or erase it.",
  },
  go: {
    title: "Go",
    letters: ".XOxo#",
    start: "XXXXXOO/Xo...OO/XXXXXOO/X...xxO/XXOOOOO",
    hint: "Click a point to change it: immortal stones, then stones that can be captured (dotted), then out of play. Or drop an SGF file here.",
    players: ["Black", "White"],
  },
};

/** Rows and columns as a player counts them. @param {string} game @param {Cells} cells */
export function sizeOf(game, cells) {
  return [cells.length, Math.max(...cells.map((row) => row.length))].map((length) =>
    game === "boxes" ? (length - 1) / 2 : length,
  );
}

/**
 * A board of that size, with what fits of `cells`.
 * @param {string} game
 * @param {Cells} cells
 * @param {number[]} size
 */
export function resized(game, cells, size) {
  const [rows, columns] = size.map((length) => (game === "boxes" ? 2 * length + 1 : length));
  const blank = (/** @type {number} */ y, /** @type {number} */ x) =>
    game === "boxes" && y % 2 === 0 && x % 2 === 0 ? "+" : GAMES[game].letters[0];
  return Array.from({ length: rows }, (_, y) =>
    Array.from({ length: columns }, (_, x) => cells[y]?.[x] ?? blank(y, x)),
  );
}

/** Makes a cell the next thing that it can be. @param {string} game @param {Cells} cells @param {number} y @param {number} x */
export function change(game, cells, y, x) {
  const letters = game === "boxes" ? [".-", ".|"][y % 2] : GAMES[game].letters;
  cells[y][x] = letters[(letters.indexOf(cells[y][x]) + 1) % letters.length];
  // A box that is open again loses its initial.
  for (const [row, column] of game !== "boxes"
    ? []
    : y % 2
      ? [
          [y, x - 1],
          [y, x + 1],
        ]
      : [
          [y - 1, x],
          [y + 1, x],
        ]) {
    if (cells[row]?.[column]) cells[row][column] = ".";
  }
}

/**
 * The call that builds the position.
 * @param {string} game
 * @param {Cells} cells
 * @param {string[]} more Further arguments.
 */
export function sourceOf(game, cells, more) {
  if (game === "coins")
    return `coins(${cells.map((row) => `[${row.filter((coin) => coin.trim()).join(", ")}]`).join(", ")})`;
  const texts = [cells.map((row) => row.join("")).join("/"), ...more];
  return `${game}(${texts.map((text) => JSON.stringify(text)).join(", ")})`;
}

/**
 * @param {string} game
 * @param {number} x
 * @returns {string}
 */
export function columnName(game, x) {
  const letters = game === "go" ? "ABCDEFGHJKLMNOPQRSTUVWXYZ" : "abcdefghijklmnopqrstuvwxyz";
  return (
    (x < letters.length ? "" : columnName(game, Math.floor(x / letters.length) - 1)) +
    letters[x % letters.length]
  );
}

/** A cell's name in a move. @param {string} game @param {Cells} cells @param {number} y @param {number} x */
export function cellName(game, cells, y, x) {
  if (game === "coins")
    return `${y + 1} ${x === 0 ? "left" : x === cells[y].length - 1 ? "right" : "middle"}`;
  if (game !== "boxes") return columnName(game, x) + (cells.length - y);
  const dot = (/** @type {number} */ row, /** @type {number} */ column) =>
    columnName(game, column) + ((cells.length + 1) / 2 - row);
  return dot(Math.ceil(y / 2), Math.floor(x / 2)) + dot(Math.floor(y / 2), Math.ceil(x / 2));
}

/** The orders in which a move's cells may be clicked. @param {string} game @param {string} label */
export function clicksOf(game, label) {
  const cells = label.split(/[-/]/);
  return game === "domineering" || game === "cram" ? [cells, cells.toReversed()] : [cells];
}
