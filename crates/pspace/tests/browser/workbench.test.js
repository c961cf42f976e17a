// The workbench in Chromium. PSPACE names the binary, CHROMIUM the browser, and SCREENSHOTS a folder.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, afterEach, before, beforeEach, test } from "node:test";

import { chromium } from "playwright-core";

const binary = process.env.PSPACE ?? "target/debug/pspace";
let server, address, browser, page, errors;

before(async () => {
  server = spawn(binary, ["serve", "--port=0", "--time-limit=60"], { stdio: ["ignore", "pipe", "inherit"] });
  address = String(await once(server.stdout, "data")).trim();
  const executablePath = process.env.CHROMIUM ?? String(execFileSync("which", ["chromium"])).trim();
  browser = await chromium.launch({ executablePath });
});

after(async () => {
  server.kill();
  await browser.close();
});

beforeEach(async () => {
  [page, errors] = [await browser.newPage({ viewport: { width: 1400, height: 800 } }), []];
  page.on("pageerror", (error) => errors.push(error));
});

afterEach(async () => {
  await page.close();
  assert.deepEqual(errors, []);
});

const shows = (selector, hasText) => page.locator(selector).filter({ hasText }).first().waitFor();
const stage = (pane) => page.locator(".panes:visible game-stage").nth(pane);
const place = (pane, part) => stage(pane).evaluate((own, part) => own.locate(part), part);
const lit = (pane) => stage(pane).evaluate((own) => own.lit.size);
const shoot = (name) => process.env.SCREENSHOTS && page.waitForTimeout(300).then(() => page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}.png`) }));

async function open(view, state) {
  await page.goto(`${address}#${view}=${encodeURIComponent(JSON.stringify(state))}`);
  await stage(0).waitFor();
}

async function click(pane, ...cells) {
  for (const cell of cells) {
    const { x, y } = await place(pane, cell);
    await page.mouse.click(x, y);
  }
}

async function downloaded(action) {
  const [download] = await Promise.all([page.waitForEvent("download"), action()]);
  return readFileSync(await download.path());
}

test("every example in the gallery opens", async () => {
  await page.goto(address);
  await shows("#gallery a", "Tantrix");
  await page.waitForLoadState("networkidle");
  await shoot("gallery");
  for (const card of await page.locator("#gallery a").all()) {
    await card.click();
    await shows("#status:visible, #headline:visible", /\./);
    assert.ok(await page.isHidden("#error"));
    await page.click("nav >> text=Gallery");
  }
});

test("a game is played to its end, with marks, undo and a link", async () => {
  await open("play", { start: { game: "domineering", position: "3x3" }, computer: "right" });
  await shows("#moves .wins", "b1-b2");
  await shows("#value", "{1|-1}");
  await click(0, 1, 4);
  await shows("#remark", "No move wins for Right");
  await shows("#moves .wins", "-");
  await shoot("play");
  await page.click("#undo");
  await shows("#moves .wins", "b1-b2");
  await page.click("#redo");
  await page.locator("#moves .wins", { hasNotText: "b1-b2", hasText: "1-" }).first().click();
  await shows("#status", "Left wins");
  await page.reload();
  await shows("#status", "Left wins");
});

test("a stack is split, edited, saved and exported", async () => {
  await open("play", { start: { game: "sheep", position: "4 0 0 | 0 0 -4" } });
  await click(0, 0, 2);
  await page.click("#chooser >> text=0,0>2,0:2");
  await shows("#status", "Right to move");
  await page.selectOption("#brush", "-");
  await page.waitForLoadState("networkidle");
  await click(0, 3);
  await page.waitForFunction(() => document.querySelector("#position").value.includes("[0,1,-4]"));
  const saved = await downloaded(() => page.click("#save"));
  assert.deepEqual(JSON.parse(saved).cells[2], [2, 0, 2]);
  assert.match(String(await downloaded(() => page.selectOption("#export", "tex"))), /tikzpicture/);
  await page.setInputFiles("#open", { name: "mine.json", mimeType: "application/json", buffer: Buffer.from('{"game": "kayles", "grid": ["#"]}') });
  await shows("#status", "Right wins");
});

test("tiles are turned until they match", async () => {
  await open("play", { start: { game: "tantrix", position: "0 0 rrbbyy; 0 1 bbrryy" } });
  await shows("#status", "Solved");
  await click(0, 0);
  await shows("#status", "Not solved");
  await page.click("#reply");
  await shows("#status", "Solved");
});

test("a formula is compiled, lit and mirrored", async () => {
  await page.goto(`${address}#reduction`);
  await shows("figcaption", "col");
  await page.selectOption("#computer", "");
  await page.fill("#position", "(a | b) & (b | c) & (c | d)");
  await page.selectOption("#target", "sheep");
  await shows("figcaption", "sheep");
  const clause = await place(0, 5);
  await page.mouse.move(clause.x, clause.y);
  assert.ok((await lit(1)) === 1 && (await lit(2)) > 1);
  await page.selectOption("#computer", "right");
  await shows("#verdict", "wins");
  await click(0, 1);
  await shows("#remark", "strategy for the source");
  await shows("#verdict", "wins");
  assert.equal(await stage(0).evaluate((own) => own.badges.size), 2);
  await page.mouse.move(clause.x, clause.y);
  await shoot("reduction");
});

test("a gadget is broken, and its refutation stepped through", async () => {
  await open("gadget", { name: "col/and" });
  await shows("#headline", "holds");
  await page.fill("#gadget-text", (await page.inputValue("#gadget-text")).replace("a-active-b", "a-active b"));
  await shows("#headline", "FAILS");
  await page.click("#gadget-steps >> text=Next");
  await shows("#gadget-steps", "1. Right");
  await shoot("gadget");
  await page.fill("#gadget-text", "game = ");
  await shows("#headline", "line 1");
});

test("a long search is cancelled, and a bad position explained", async () => {
  await open("play", { start: { game: "nogo", position: "7x7" } });
  await page.click("#cancel");
  await page.locator("#busy").waitFor({ state: "hidden" });
  await page.fill("#position", "..|...");
  await page.press("#position", "Enter");
  await shows("#error", "row 2");
});

test("a page for a class works without the server", async () => {
  const file = join(mkdtempSync(join(tmpdir(), "pspace-")), "class.html");
  execFileSync(binary, ["draw", "-", "-o", file], { input: execFileSync(binary, ["reduce", "positive-cnf", "col", "(x0 | x1) & x2", "-q"]) });
  await page.goto(`file://${file}`);
  await page.click("text=Next");
  await shows("#steps", "1. Right (True) x2");
  const { x, y } = await place(1, 3);
  await page.mouse.move(x, y);
  assert.ok((await lit(0)) === 1 && (await lit(2)) > 1);
  await shoot("class");
});
