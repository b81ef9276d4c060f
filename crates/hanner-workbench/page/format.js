// A worksheet as a .hn file: a script whose comments give the format's version and divide the cells.

const VERSION = 1;

/** A line of a cell that looks like a divider gets one more `%`. @param {string[]} cells */
export function toFile(cells) {
  return `# hanner worksheet ${VERSION}\n${cells.map((cell) => `# %%\n${cell.replace(/^# %%+$/gm, "$&%")}\n`).join("")}`;
}

/** Any other script is cut at blank lines, outside brackets. @param {string} file */
export function toCells(file) {
  const text = file.replace(/\r\n?/g, "\n");
  const [header, version] = text.match(/^# hanner worksheet (\d+)$/m) ?? [];
  if (Number(version) > VERSION)
    throw new RangeError(`this worksheet has version ${version}, and needs a later Hanner`);
  if (header) {
    const [top, ...cells] = text.replace(header, "").split(/^# %%(?:\n|$(?![^]))/m);
    return [
      ...(top.trim() ? [top.trim()] : []),
      ...cells.map((cell) => cell.replace(/\n$/, "").replace(/^(# %%+)%$/gm, "$1")),
    ];
  }
  /** @type {string[]} */
  const cells = [];
  let depth = 0;
  for (const paragraph of text.trim().split(/\n\s*\n/)) {
    cells.push(depth > 0 ? `${cells.pop()}\n\n${paragraph}` : paragraph);
    const code = paragraph.replace(/"(?:\\.|[^"\\\n])*"|#.*/g, "");
    depth = Math.max(0, depth + code.split(/[([{]/).length - code.split(/[)\]}]/).length);
  }
  return cells;
}
