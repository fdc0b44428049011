// Starts the real program and a real browser, and does things as a person would.
//
// LIFEWORKS and CHROMIUM name the programs, and with FIREFOX set that browser is used instead. With SCREENSHOTS set to a folder, pictures of each job go there,
// and with PHONE set, all of it happens at a phone's width. With SITE set to `http` or `file`, the site that
// `cargo xtask site` wrote takes the program's place, from a plain static server or as the single file.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readdirSync, readFileSync, renameSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { chromium, firefox } from "playwright-core";
import { contextFor, SITE, serveSite, takePatterns } from "./site.js";

const PROGRAM =
  process.env.LIFEWORKS ?? fileURLToPath(new URL("../../target/debug/lifeworks", import.meta.url));
const PATIENCE = Number(process.env.PATIENCE ?? 60_000);
export const PHONE = { viewport: { width: 390, height: 780 }, hasTouch: true, deviceScaleFactor: 2 };
const DESKTOP = { viewport: { width: 1280, height: 800 } };

const { CHROMIUM = "/usr/bin/chromium", FIREFOX } = process.env;
const DOWNLOADS = mkdtempSync(join(tmpdir(), "lifeworks-"));
process.on("exit", () => rmSync(DOWNLOADS, { recursive: true, force: true }));

export function launch() {
  // Without a graphics card, an emulated one is slower than none.
  if (!FIREFOX) return chromium.launch({ executablePath: CHROMIUM, args: ["--disable-gpu"] });
  // From 1.65 on, Playwright sends a command that Firefox 153 lacks.
  const firefoxUserPrefs = { "dom.events.testing.asyncClipboard": true };
  return firefox.launch({
    channel: "moz-firefox",
    executablePath: FIREFOX,
    firefoxUserPrefs,
    downloadsPath: DOWNLOADS,
  });
}

/** Runs another of the program's commands, and gives what it prints. */
export const command = (args, input) =>
  execFileSync(PROGRAM, args, { input, encoding: "utf8", stdio: "pipe", maxBuffer: 2 ** 26 });

/** Tries a check again and again until it passes. */
export async function eventually(check) {
  const deadline = Date.now() + PATIENCE;
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await sleep(25);
    }
  }
}

/** Playwright hears nothing of Firefox's downloads, so their folder is watched. */
async function arrivalInFolder() {
  const isWhole = (name) => !/^\.|\.part$/.test(name) && statSync(join(DOWNLOADS, name)).size > 0;
  const name = await eventually(
    () => readdirSync(DOWNLOADS).find(isWhole) ?? assert.fail("no file has arrived"),
  );
  // Out of the way, or the next of that name would be numbered.
  const path = join(mkdtempSync(join(DOWNLOADS, ".")), name);
  renameSync(join(DOWNLOADS, name), path);
  return { suggestedFilename: () => name, path: () => path };
}

export function scratch(t) {
  const folder = mkdtempSync(join(tmpdir(), "lifeworks-"));
  t.after(() => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
  return folder;
}

/** What `lifeworks edit` would open for these arguments. */
function patternsOf(args) {
  const flags = args.includes("--rule") ? args.slice(args.indexOf("--rule")) : [];
  const patterns = args.slice(0, args.length - flags.length);
  const read = (pattern) => command(["run", pattern, ...flags, "-o", "-", "--format", "mc"]);
  if (patterns.length === 0) return [{ text: read("x = 0, y = 0\n!"), title: "Untitled" }];
  return patterns.map((pattern) => ({
    text: read(pattern),
    title: pattern.length < 60 ? pattern : "Untitled",
  }));
}

/** Those that share an `autosave` folder are offered each other's work. `end` allows a last save, but for SIGKILL. */
export async function serve(t, args = [], autosave = undefined) {
  if (SITE) return serveSite(t, args.length > 0 ? patternsOf(args) : [], autosave ?? scratch(t));
  let child;
  t.after(() => child.kill("SIGKILL"));
  const flags = ["--no-open", "--port", "0", "--autosave", autosave ?? scratch(t)];
  child = spawn(PROGRAM, ["edit", ...flags, ...args], { stdio: ["ignore", "pipe", "ignore"] });
  const ended = once(child, "exit");
  const [address] = await Promise.race([once(createInterface(child.stdout), "line"), ended]);
  assert.match(String(address), /^http:\/\/127\.0\.0\.1:\d+\/[0-9a-f]{32}\/$/);
  const end = (signal) => {
    child.kill(signal);
    return ended;
  };
  return { address, child, ended, end };
}

export class Window {
  /** Any error in the page fails the test. */
  static async open(t, browser, address, options = process.env.PHONE ? PHONE : DESKTOP) {
    const permissions = FIREFOX ? [] : ["clipboard-read", "clipboard-write"];
    const context = await contextFor(address, () => browser.newContext({ ...options, permissions }));
    const window = Object.assign(new Window(), { context, page: await context.newPage() });
    const errors = [];
    window.page.on("pageerror", (error) => errors.push(error.stack));
    window.page.setDefaultTimeout(PATIENCE);
    t.after(async () => {
      await context.close();
      assert.deepEqual(errors, []);
    });
    await window.page.goto(address);
    await window.ready();
    for (const { text, title } of takePatterns(address)) {
      const { tab } = await window.status();
      await window.drop(title, text);
      await eventually(async () => assert.notEqual((await window.status()).tab, tab));
      await window.ready();
    }
    return window;
  }

  drop(name, text) {
    const inPage = ([name, text]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], name));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    };
    return this.page.evaluate(inPage, [name, text]);
  }

  async follow(link) {
    await this.page.goto(link);
    await eventually(async () => assert.equal(await this.page.evaluate(() => location.hash), ""));
    await this.ready();
  }

  /** Waits until the commands so far are done and the camera has settled on the tab. */
  ready() {
    return this.page.evaluate(async () => {
      const { app, keysDone } = internals;
      await keysDone();
      do await new Promise(requestAnimationFrame);
      while (!app.frame || app.framing || app.status.tab !== app.tab);
    });
  }

  button = (name) => this.page.getByRole("button", { name, exact: typeof name === "string" }).first();
  text = (selector) => this.page.locator(selector).first().innerText();
  clipboard = () => this.page.evaluate(() => navigator.clipboard.readText());
  status = () => this.page.evaluate(async () => internals.app.status);

  async click(name) {
    await this.button(name).click();
    await this.ready();
  }

  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
    await this.ready();
  }

  shows(selector, expected) {
    const compare = typeof expected === "string" ? assert.equal : assert.match;
    return eventually(async () => compare(await this.text(selector), expected));
  }

  async number(selector) {
    return Number((await this.text(selector)).replaceAll(",", ""));
  }

  /** Where the middle of a cell is on the page. */
  pixelOf(cell) {
    return this.page.evaluate(async (cell) => {
      const { camera } = internals;
      const [x, y] = camera.pixelAt(camera.offsetOf(cell.map(BigInt)).map((offset) => offset + 0.5));
      const { left, top } = document.getElementById("board").getBoundingClientRect();
      return [left + x, top + y];
    }, cell.map(String));
  }

  async point(cell) {
    await this.page.mouse.move(...(await this.pixelOf(cell)));
  }

  /** Presses on the first cell, jumps to each of the others, and lets go. */
  async drag(first, ...others) {
    await this.point(first);
    await this.page.mouse.down();
    for (const cell of others) await this.point(cell);
    await this.page.mouse.up();
    await this.ready();
  }

  /** The colour that is painted in a cell, or at an offset in cell widths from its middle. */
  async colorAt(cell, offset = [0, 0]) {
    const inPage = async ([[x, y], [dx, dy]]) => {
      const [{ camera }, board] = [internals, document.getElementById("board")];
      const { left, top } = board.getBoundingClientRect();
      const at = [x - left + dx * camera.scale, y - top + dy * camera.scale].map(
        (at) => at * devicePixelRatio,
      );
      return [
        ...board
          .getContext("2d")
          .getImageData(...at, 1, 1)
          .data.slice(0, 3),
      ];
    };
    return this.page.evaluate(inPage, [await this.pixelOf(cell), offset]);
  }

  /** A grid line may tint the spot a little. */
  painted(cell, color, offset) {
    return eventually(async () => {
      const found = await this.colorAt(cell, offset);
      assert.ok(
        found.every((part, at) => Math.abs(part - color[at]) < 30),
        `${cell} is painted ${found}`,
      );
    });
  }

  async paste(text) {
    await this.page.evaluate((text) => navigator.clipboard.writeText(text), text);
    await this.press("Control+v");
  }

  async copied(how) {
    await this.page.evaluate(() => navigator.clipboard.writeText(""));
    await how();
    return eventually(async () => (await this.clipboard()) || assert.fail("nothing was copied"));
  }

  /** Clicks in the field of that name, and types over what it holds. */
  async type(label, text) {
    await this.page.locator(`:is(input, textarea)[aria-label="${label}"]`).click();
    await this.page.keyboard.press("Control+a");
    await this.page.keyboard.type(text);
  }

  async goTo(generation) {
    await this.type("Go to generation", generation);
    await this.press("Enter");
  }

  /** Hands files to the chooser that a button opens. */
  async choose(button, ...files) {
    const [chooser] = await Promise.all([this.page.waitForEvent("filechooser"), this.button(button).click()]);
    await chooser.setFiles(files);
  }

  /** The live cells, each as `x,y`, sorted. They are asked of the program, so a selection makes no difference. */
  async cells() {
    await this.ready();
    const list = await this.page.evaluate(async () => {
      const { post } = internals;
      return (await post("export", { make: "pattern", extension: "lif" })).text();
    });
    return (list.match(/^-?\d+ -?\d+$/gm) ?? []).map((cell) => cell.replace(" ", ",")).sort();
  }

  has(...cells) {
    return eventually(async () => assert.deepEqual(await this.cells(), cells.map(String).sort()));
  }

  /** Clicks a button, given by its name or as a locator, and gives the file that arrives. */
  async downloaded(button) {
    // Chromium silently drops a page's eleventh download within a second.
    await sleep(150);
    const target = button.click ? button : this.button(button);
    const [file] = await Promise.all([
      FIREFOX ? arrivalInFolder() : this.page.waitForEvent("download"),
      target.click(),
    ]);
    const path = await file.path();
    return { name: file.suggestedFilename(), path, content: readFileSync(path) };
  }

  async screenshot(name) {
    if (!process.env.SCREENSHOTS) return;
    await sleep(700);
    await this.page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}.png`) });
  }
}

/** The cells of an RLE file, without its comments and header. */
export const bodyOf = (rle) => rle.replace(/^[#x].*\n/gm, "").replaceAll("\n", "");
