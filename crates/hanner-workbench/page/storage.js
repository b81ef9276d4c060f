// The worksheet and the earlier ones, in the browser's storage, which all tabs share.

/** @typedef {{source: string, ran: boolean}} Stored `ran` says that it ended well, and may run again after a reload. */

/** The number is the format's version. Under PREVIOUS is the latest earlier sheet, and under OLDER the rest. */
const [CURRENT, PREVIOUS, OLDER] = ["worksheet", "previous worksheet", "older worksheets"].map(
  (name) => `hanner ${name} 1`,
);

/** The cells of the examples, which need no keeping. @type {Set<string>} */
export const examples = new Set([""]);

/** The sheet that this tab last read or wrote. @type {Stored[]} */
let seen = [];

/** @param {string} key */
function read(key) {
  try {
    return JSON.parse(localStorage.getItem(key) ?? "null");
  } catch {
    return null;
  }
}

/** @param {Stored[]} sheet */
const textOf = (sheet) => JSON.stringify(sheet.map((cell) => cell.source));

/** Whether `sheet` has a cell of the user's own that `other` lacks. @param {Stored[]} sheet @param {Stored[]} other */
const adds = (sheet, other) =>
  sheet.some(({ source }) => !examples.has(source) && !other.some((cell) => cell.source === source));

/** The latest first. @returns {Stored[][]} */
export function earlier() {
  const previous = read(PREVIOUS);
  return [...(previous ? [previous] : []), ...(read(OLDER) ?? [])];
}

/** @param {Stored[][]} sheets */
function setEarlier([previous = [], ...older]) {
  localStorage.setItem(OLDER, JSON.stringify(older));
  if (previous.length) localStorage.setItem(PREVIOUS, JSON.stringify(previous));
  else localStorage.removeItem(PREVIOUS);
}

/** Puts a sheet among the earlier ones, unless that would keep nothing new. @param {Stored[]} sheet */
export function keep(sheet) {
  const sheets = earlier();
  if (adds(sheet, sheets[0] ?? [])) setEarlier([sheet, ...sheets.filter((old) => adds(old, sheet))]);
}

/** Takes out the latest earlier sheet. `leaving` goes last, so that going back comes round to it. @param {Stored[]} leaving */
export function stepBack(leaving) {
  const [previous = leaving, ...older] = earlier();
  setEarlier(adds(leaving, previous) ? [...older, leaving] : older);
  return previous;
}

/** @returns {Stored[] | null} */
export function current() {
  const sheet = read(CURRENT);
  seen = sheet ?? [];
  return sheet;
}

/** @param {Stored[]} sheet */
export function store(sheet) {
  const there = read(CURRENT) ?? seen;
  if (textOf(there) !== textOf(seen)) {
    // Another tab has written, and the news has not come. Only an edit here takes its place.
    if (textOf(sheet) === textOf(seen)) return;
    keep(there);
  }
  localStorage.setItem(CURRENT, JSON.stringify(sheet));
  seen = sheet;
}

/** @param {(sheet: Stored[]) => void} follow Gets what another tab has stored. */
export function onChange(follow) {
  addEventListener("storage", ({ key }) => {
    const sheet = key === CURRENT && current();
    if (sheet) follow(sheet);
  });
}
