// The workbench in a real browser. HANNER is the program, and BROWSER a Chromium.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { after, afterEach, before, beforeEach, test } from "node:test";
import { chromium } from "playwright-core";
import { toCells, toFile } from "../../../hanner-workbench/page/format.js";

let server, browser, address, context, page, complaints;

before(async () => {
  server = spawn(process.env.HANNER, ["serve", "--port", "0"], { stdio: ["ignore", "pipe", "ignore"] });
  address = String(await once(server.stdout, "data")).trim();
  const args = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
  ];
  browser = await chromium.launch({ executablePath: process.env.BROWSER, args });
});

after(async () => {
  await browser?.close();
  server.kill();
});

beforeEach(async () => {
  context = await browser.newContext({ permissions: ["clipboard-read", "clipboard-write"] });
  page = await context.newPage();
  complaints = [];
  page.on("pageerror", (error) => complaints.push(error.message));
  page.on("console", (message) => message.type() === "error" && complaints.push(message.text()));
  page.on(
    "request",
    (request) =>
      /^(data|blob):/.test(request.url()) ||
      request.url().startsWith(address) ||
      complaints.push(request.url()),
  );
  await page.goto(address);
  await page.locator(".cell").nth(3).locator("table").waitFor();
});

afterEach(async () => {
  await context.close();
  assert.deepEqual(complaints, []);
});

const press = (name, within = page) => within.getByRole("button", { name, exact: true }).click();
const sees = (selector, text) => page.locator(selector).filter({ hasText: text }).first().waitFor();
const sources = () => page.locator("textarea").evaluateAll((inputs) => inputs.map((input) => input.value));
const square = (name) => page.locator(`#board [aria-label^="${name},"]`);

async function evaluate(source) {
  await press("Add cell");
  await page.keyboard.insertText(source);
  await page.keyboard.press("Control+Enter");
  return page.locator(".cell").last();
}

async function choose(game) {
  await page.getByRole("link", { name: "Boards" }).click();
  await page.locator("#game").selectOption(game);
}

test("a cell shows mathematics, which can be copied", async () => {
  const cell = await evaluate("temperature({2|1||0})");
  assert.equal(await cell.locator("mfrac").textContent(), "34");
  for (const [format, expected] of [
    ["text", /^3\/4$/],
    ["LaTeX", /^\\tfrac\{3\}\{4\}$/],
    ["SVG", /^<svg[^]*3\/4/],
  ]) {
    await press(`Copy as ${format}`, cell);
    assert.match(await page.evaluate(() => navigator.clipboard.readText()), expected);
  }
});

test("an error is underlined, text stays text, and files are out of reach", async () => {
  const cell = await evaluate('print("<img src=x>↑")\n1 + tempreature(*)');
  assert.equal(await cell.locator("mark").textContent(), "tempreature");
  assert.match(await cell.locator(".output").textContent(), /<img src=x>↑.*did you mean `temperature`/);
  const loading = await evaluate('load("examples/coins.csv")');
  assert.match(await loading.getByRole("alert").textContent(), /files cannot be read/);
});

test("a game of one's own is plotted, and no script is imported", async () => {
  const cell = await evaluate("h = ruleset(range)\nplot([grundy(h(n)) for n in range(300)])");
  const picture = cell.locator(".output img");
  assert.ok((await picture.boundingBox()).height > 100);
  const importing = await evaluate('import "studies/halves.hn"');
  assert.match(await importing.getByRole("alert").textContent(), /files cannot be read/);
});

test("names complete from the keyboard, with their help", async () => {
  await press("Add cell");
  await page.keyboard.type("atomi");
  await sees(".help", "How many ups");
  await page.keyboard.press("Tab");
  assert.equal((await sources()).at(-1), "atomic_weight");
});

test("a long cell shows progress and stops, and the variables survive", async () => {
  const cell = await evaluate("kept = 41\ncount(n < 0 for n in range(10**15))");
  await sees(".status", "cases");
  await press("Stop", cell);
  assert.match(await cell.getByRole("alert").textContent(), /stopped/);
  assert.equal(await (await evaluate("kept + 1")).locator("math").textContent(), "42");
});

test("the worksheet survives a reload, a file, and a look at the examples", async () => {
  await (await evaluate("mine = {5|1}\n\nmean(mine)")).locator("math").waitFor();
  const typed = await sources();
  await page.reload();
  assert.equal(await page.locator(".cell").nth(4).locator("math").textContent(), "3");
  const [download] = await Promise.all([page.waitForEvent("download"), press("Save")]);
  for (const label of ["corridors", "well-tempered"]) await page.locator("#examples").selectOption({ label });
  await press("Back to the previous worksheet");
  assert.deepEqual(await sources(), typed);
  await page.locator("#examples").selectOption({ label: "corridors" });
  await sees("td", "O...X");
  await page.locator("#open-file").setInputFiles(await download.path());
  await page.waitForFunction(() => document.querySelectorAll("textarea")[4]?.value.startsWith("mine"));
  assert.deepEqual(await sources(), typed);
});

test("running a cell in one tab keeps what was typed in another", async () => {
  const other = await context.newPage();
  await other.goto(address);
  await other.locator(".cell").nth(3).locator("table").waitFor();
  await (await evaluate("typed = 1; typed")).locator("math").waitFor();
  await press("Run", other.locator(".cell").first());
  await other.locator(".cell").nth(4).waitFor();
  await page.reload();
  await page.locator(".cell").nth(3).waitFor();
  assert.equal((await sources()).at(-1), "typed = 1; typed");
});

test("changing an example never costs the user's own sheet", async () => {
  await (await evaluate("mine = 1; mine")).locator("math").waitFor();
  const typed = await sources();
  await page.locator("#examples").selectOption({ label: "corridors" });
  await press("Delete", page.locator(".cell").first());
  await press("Back to the previous worksheet");
  assert.deepEqual(await sources(), typed);
  await page.locator("#examples").selectOption({ label: "corridors" });
  await page.locator("textarea").first().fill("changed = 2");
  await press("Delete", page.locator(".cell").first());
  await press("Back to the previous worksheet");
  assert.equal((await sources())[0], "changed = 2");
  await press("Back to the previous worksheet");
  assert.deepEqual(await sources(), typed);
});

test("an assignment in Cooling stays there", async () => {
  await (await evaluate("mine = 7; mine")).locator("math").waitFor();
  await page.getByRole("link", { name: "Cooling" }).click();
  await page.locator("#cooling-game").fill("mine = {mine|1}; mine");
  await sees("#cooled", /7\s*\|\s*1/);
  await page.getByRole("link", { name: "Worksheet" }).click();
  assert.equal(await (await evaluate("mine")).locator("math").textContent(), "7");
});

test("stored worksheets of version 1 open, and later ones are refused", async () => {
  assert.deepEqual(toCells("# hanner worksheet 1\r\n# %%\r\na = 1\r\n\r\na\r\n# %%\r\n*\r\n"), [
    "a = 1\n\na",
    "*",
  ]);
  const awkward = ["", "# %%\n1\n", "# %%%", "# hanner worksheet 9", ""];
  assert.deepEqual(toCells(toFile(awkward)), awkward);
  assert.deepEqual(toCells("[1,\n\n2]\n\n3"), ["[1,\n\n2]", "3"]);
  assert.throws(() => toCells("# hanner worksheet 2\n"), /later Hanner/);
  await page.evaluate(() => localStorage.setItem("hanner worksheet 1", '[{"source":"6 * 7","ran":true}]'));
  await page.reload();
  await sees("math", "42");
  await page.evaluate(() =>
    localStorage.setItem("hanner previous worksheet 1", '[{"source":"7 * 7","ran":true}]'),
  );
  await page.reload();
  await press("Back to the previous worksheet");
  await sees("math", "49");
});

test("the slider cools the game", async () => {
  await page.getByRole("link", { name: "Cooling" }).click();
  await page.locator("#cooling-game").fill("{4|0}");
  await sees("#cooled", /4\s*\|\s*0/);
  await page.locator("#tax").press("End");
  await sees("#cooled", "Cooled by 5/2");
  assert.equal(await page.locator("#cooled math").textContent(), "2");
});

test("a board is edited and played, by keyboard too", async () => {
  await choose("domineering");
  await sees("#advice", "domineering");
  await square("a3").click();
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("Enter");
  await sees("#advice", 'domineering("##../..../....")');
  await press("Play first");
  await sees("#turn", "Your move");
  await square("c1").click();
  await square("c2").click();
  await sees("#turn", "Right played");
  assert.equal(await page.locator('#board [data-owner="R"]').count(), 2);
  await press("Undo");
  await page.locator('#board [aria-label="c1, empty"]').waitFor();
});

test("every game shows what its moves are worth, and the engine answers", async () => {
  await choose("cram");
  for (const game of await page
    .locator("#game option")
    .evaluateAll((options) => options.map((option) => option.value))) {
    await choose(game);
    await sees("#advice pre", `${game}(`);
    await page.locator("#moves button:has(math)").first().click();
    await sees("#turn", /played|wins|Your move/);
  }
});

test("an SGF that is dropped on the page is analysed", async () => {
  await page.evaluate(
    (text) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], "problem.sgf"));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    },
    readFileSync("examples/last-point.sgf", "utf8"),
  );
  await sees("#advice", "B+0.5");
  assert.match(await page.locator("#moves .best").textContent(), /^D2/);
});

test("the name of a dropped file tells its game", async () => {
  await page.evaluate(() => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File(["..."], "问题 nogo.txt"));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  });
  await page.waitForFunction(() => document.querySelector("#game").value === "nogo");
  await sees("#moves .best", "b1");
});

test("nothing is wider than a phone, and dark is dark", async () => {
  await page.setViewportSize({ width: 340, height: 700 });
  await page.emulateMedia({ colorScheme: "dark" });
  for (const [name, shown] of [
    ["Worksheet", ".result"],
    ["Cooling", "#cooled math"],
    ["Boards", "#advice .fact"],
  ]) {
    await page.getByRole("link", { name }).click();
    await page.locator(shown).first().waitFor();
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), name);
  }
  assert.equal(await page.evaluate(() => getComputedStyle(document.body).backgroundColor), "rgb(22, 24, 28)");
});
