// The element <lifeworks-viewer>, on pages of other people's making.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { sharedIn } from "../page/link.js";
import { eventually, launch, PHONE, scratch } from "./editor.js";
import { viewerScript } from "./viewer.js";

const GLIDER = "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!";
const BLOCK = "x = 2, y = 2\n2o$2o!";
const GUN = readFileSync(new URL("../../patterns/gosper-gun.rle", import.meta.url), "utf8");
const SCRIPT = '<script src="lifeworks-viewer.js"></script>';
const [WHITE, BLACK, RED, INK, NIGHT] = ["255,255,255", "0,0,0", "255,0,0", "24,30,44", "16,19,26"];

const browser = await launch();
after(() => browser.close());

const tag = (text, attributes = "") => `<lifeworks-viewer ${attributes}>${text}</lifeworks-viewer>`;
const scripted = (commands, cells = GLIDER) => tag(`#C [[ ${commands} ]]\n${cells}`);

class Viewer {
  constructor(page, index) {
    this.page = page;
    this.element = page.locator("lifeworks-viewer").nth(index);
    this.surface = this.element.getByRole("application");
  }

  button = (name) => this.element.getByRole("button", { name, exact: true });
  generation = async () => BigInt((await this.element.getAttribute("generation")) ?? -1);
  passes = (least) => eventually(async () => assert.ok((await this.generation()) > least));
  says = (pattern) =>
    eventually(async () => assert.match(await this.element.locator(".viewer").innerText(), pattern));

  has(generation, population) {
    const read = () =>
      Promise.all(["generation", "population"].map((name) => this.element.getAttribute(name)));
    return eventually(async () => assert.deepEqual(await read(), [String(generation), String(population)]));
  }

  async press(...keys) {
    await this.surface.focus();
    for (const key of keys) await this.page.keyboard.press(key);
  }

  /** The rectangle around the pixels of one colour: its middle from the picture's, and then its size. */
  patch(color) {
    return this.element.locator("canvas").evaluate((canvas, color) => {
      const { data, width, height } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
      const [red, green, blue] = color.split(",").map(Number);
      let [left, top, right, bottom] = [width, height, 0, 0];
      for (let at = 0; at < width * height; at++) {
        if (data[4 * at] !== red || data[4 * at + 1] !== green || data[4 * at + 2] !== blue) continue;
        const [x, y] = [at % width, Math.floor(at / width)];
        [left, top] = [Math.min(left, x), Math.min(top, y)];
        [right, bottom] = [Math.max(right, x + 1), Math.max(bottom, y + 1)];
      }
      const patch = [(left + right - width) / 2, (top + bottom - height) / 2, right - left, bottom - top];
      return right ? patch.map((pixels) => pixels / devicePixelRatio) : null;
    }, color);
  }

  /** Without `wanted`, anywhere. A grid line or a blended edge may take a pixel. */
  paints(color, wanted = [], slack = 2) {
    return eventually(async () => {
      const patch = await this.patch(color);
      assert.ok(
        patch && wanted.every((pixels, at) => Math.abs(patch[at] - pixels) <= slack),
        `${color} at ${patch}`,
      );
    });
  }
}

/** Serves a page, or with `fromDisk` saves it. Any error in it, and any request for another file, fails the test. */
async function open(t, body, { fromDisk, script = viewerScript(), headers, ...options } = {}) {
  const html = `<!doctype html><meta charset="utf-8"><meta name="viewport" content="width=device-width">${body}`;
  const files = { "page.html": html, "lifeworks-viewer.js": script, "index.html": "", "favicon.ico": "" };
  let address;
  if (fromDisk) {
    const folder = scratch(t);
    for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
    address = pathToFileURL(join(folder, "page.html")).href;
  } else {
    const server = createServer(({ url }, response) => {
      const type = url.endsWith(".js") ? "text/javascript" : "text/html";
      response
        .writeHead(200, { "content-type": type, connection: "close", ...headers })
        .end(files[url.slice(1)]);
    });
    await once(server.listen(0, "127.0.0.1"), "listening");
    t.after(() => server.close());
    address = `http://127.0.0.1:${server.address().port}/page.html`;
  }
  const context = await browser.newContext({ viewport: { width: 1000, height: 800 }, ...options });
  const [page, faults] = [await context.newPage(), []];
  page.setDefaultTimeout(60_000);
  page.on("pageerror", (error) => faults.push(error.stack));
  const known = Object.keys(files).map((name) => new URL(name, address).href);
  page.on(
    "request",
    (request) => /^blob:/.test(request.url()) || known.includes(request.url()) || faults.push(request.url()),
  );
  t.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(address);
  const count = await page.locator("lifeworks-viewer").count();
  return Array.from({ length: count }, (_, index) => new Viewer(page, index));
}

/** The script, with a worker that does something else when it is asked to advance a pattern of this population. */
function scriptThat(misdeed, population) {
  const prelude = `{
    const post = postMessage;
    postMessage = (reply, options) => {
      const status = reply.answer?.status;
      if (status?.population === "${population}" && status.generation > 0) { ${misdeed} }
      post(reply, options);
    };
  }`;
  const patch = `Blob = class extends Blob {
    constructor(parts, options) { super([${JSON.stringify(prelude)}, ...parts], options); }
  };`;
  return patch + viewerScript();
}

test("one script and one element play a pattern, from a disk too", async (t) => {
  const [viewer] = await open(t, SCRIPT + tag(GLIDER, "autoplay"), { fromDisk: true });
  await viewer.passes(3n);
  assert.equal(await viewer.element.getAttribute("population"), "5");
  await viewer.paints(INK);
});

test("a blog's line breaks and paragraphs end rows", async (t) => {
  const texts = ["OO<br>O.", "OO<br>\nO.<!-- O -->", "<p>OO</p>\n<p>O.</p>", "#N L<br>x = 2, y = 2<br>2o$o!"];
  for (const viewer of await open(t, SCRIPT + texts.map((text) => tag(text)).join(""))) {
    await viewer.has(0, 3);
    await viewer.press("Space");
    await viewer.has(1, 4);
  }
});

test("the script can be inside the page, and then knows of no editor", async (t) => {
  const body = `${tag(GLIDER)}${tag(GLIDER, 'editor="javascript:alert(1)"')}${tag(GLIDER, 'editor="e/"')}`;
  const inlined = `<script>${viewerScript()}</script>`;
  const viewers = await open(t, body + inlined + inlined, { fromDisk: true });
  for (const viewer of viewers) await viewer.has(0, 5);
  const counts = await Promise.all(viewers.map((viewer) => viewer.button("Open in the editor").count()));
  assert.deepEqual(counts, [0, 0, 1]);
});

test("a page's policy needs to allow only what the manual says, and hears if it does not", async (t) => {
  const under = async (policy) =>
    (
      await open(t, SCRIPT + tag(GLIDER), {
        headers: { "content-security-policy": `default-src 'self'; ${policy}` },
      })
    )[0];
  await (await under("worker-src blob:; connect-src data:; script-src 'self' 'wasm-unsafe-eval'")).paints(
    INK,
    [0, 0, 48, 48],
  );
  await (await under("worker-src blob:; connect-src data:")).says(
    /policy of the page, does not let the viewer run/,
  );
  await (await under("")).says(/policy of the page, does not let the viewer run/);
});

test("keys and buttons go through time, each for its own viewer", async (t) => {
  const [gun, other] = await open(t, SCRIPT + tag(GUN) + tag(GLIDER));
  await gun.has(0, 36);
  await gun.press(" ", " ", " ");
  await gun.has(3, 48);
  await gun.press("b");
  await gun.has(2, 43);
  await gun.button("Step back").click();
  await gun.has(1, 39);
  await gun.page.keyboard.press("Enter");
  await gun.has(0, 36);
  await gun.press("b", "Enter");
  await gun.passes(2n);
  await gun.button("Pause").click();
  await gun.press("r", ...Array(102).fill("+"), "n");
  await gun.says(/step 2\^100/);
  await gun.has(2n ** 100n, (2n ** 100n - 16n) / 6n + 44n);
  await gun.element.getByRole("slider", { name: "Speed" }).press("Home");
  await gun.says(/\b1\/s/);
  await other.has(0, 5);
});

test("the mouse and the keys move the view, and the wheel is the page's until a click", async (t) => {
  const [viewer] = await open(t, `${SCRIPT + tag(BLOCK)}<div style="height: 300vh"></div>`);
  const { page } = viewer;
  await viewer.paints(INK, [0, 0, 32, 32]);
  await viewer.surface.hover();
  await page.mouse.wheel(0, 40);
  await page.waitForFunction("scrollY === 40");
  const { x, y, width, height } = await viewer.surface.boundingBox();
  await page.mouse.move(x + width / 2, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + width / 2 + 60, y + height / 2 - 30, { steps: 3 });
  await page.mouse.up();
  await viewer.paints(INK, [60, -30, 32, 32]);
  await page.mouse.wheel(0, -240);
  await viewer.paints(INK, [60, -30, 64, 64]);
  for (const key of ["f", "[", "ArrowLeft"]) await page.keyboard.press(key);
  await viewer.paints(INK, [48, 0, 16, 16]);
  assert.equal(await page.evaluate("scrollY"), 40);
});

test("fingers scroll past it, and after a tap drag and pinch it", async (t) => {
  const [viewer] = await open(t, `${SCRIPT + tag(BLOCK)}<div style="height: 300vh"></div>`, PHONE);
  const { page } = viewer;
  const session = await page.context().newCDPSession(page);
  async function swipe(...fingers) {
    const { x, y, width, height } = await viewer.surface.boundingBox();
    for (let part = 0; part <= 8; part++) {
      const touchPoints = fingers.map(([left, top, across, down], id) => ({
        id,
        x: x + width / 2 + left + (across * part) / 8,
        y: y + height / 2 + top + (down * part) / 8,
      }));
      await session.send("Input.dispatchTouchEvent", {
        type: part ? "touchMove" : "touchStart",
        touchPoints,
      });
    }
    await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  }
  await viewer.paints(INK, [0, 0, 32, 32]);
  await viewer.surface.tap();
  await swipe([-40, 0, -40, 0], [40, 0, 40, 0]);
  await viewer.paints(INK, [0, 0, 64, 64]);
  await swipe([0, 0, 0, -64]);
  await viewer.paints(INK, [0, -64, 64, 64]);
  await viewer.button("Step").tap();
  await viewer.has(1, 4);
  assert.deepEqual(await page.evaluate("[scrollY, document.documentElement.scrollWidth]"), [
    0,
    PHONE.viewport.width,
  ]);
  await swipe([0, 50, 0, -100]);
  await page.waitForFunction("scrollY > 0");
  await viewer.paints(INK, [0, -64, 64, 64]);
});

test("a spaceship is followed, however fast, and a gun is not", async (t) => {
  const [ship, gun] = await open(t, SCRIPT + tag(GLIDER) + tag(GUN), { reducedMotion: "reduce" });
  for (const viewer of [ship, gun]) {
    await viewer.passes(-1n);
    await viewer.press(...Array(42).fill("+"), "n");
    await viewer.passes(1n);
  }
  await ship.paints(INK, [0, 0, 48, 48]);
  const follows = (viewer) => viewer.button("Follow").getAttribute("aria-pressed");
  assert.deepEqual([await follows(ship), await follows(gun)], ["true", "false"]);
});

test("it copies what it shows, and opens that in the editor", async (t) => {
  const [viewer] = await open(t, SCRIPT + tag(`#N Ship\n${GLIDER}`), {
    permissions: ["clipboard-read", "clipboard-write"],
  });
  await viewer.has(0, 5);
  await viewer.press(" ", " ", " ", " ");
  await viewer.has(4, 5);
  await viewer.press("Control+c");
  await viewer.says(/Copied/);
  const text = await viewer.page.evaluate(() => navigator.clipboard.readText());
  assert.match(text, /Pos=1,1 Gen=4.*#N Ship.*bo\$2bo\$3o!/s);
  const opened = viewer.page.context().waitForEvent("page");
  await viewer.button("Open in the editor").click();
  const { pathname, hash } = new URL((await opened).url());
  assert.deepEqual([pathname, await sharedIn(hash)], ["/index.html", { text }]);
});

test("without a clipboard it offers the text", async (t) => {
  const [viewer] = await open(t, SCRIPT + tag(GLIDER), {
    headers: { "permissions-policy": "clipboard-write=()" },
  });
  await viewer.has(0, 5);
  await viewer.button("Copy").click();
  await eventually(async () =>
    assert.match(await viewer.element.getByRole("textbox").inputValue(), /bo\$2bo\$3o!/),
  );
});

test("it takes the reader's theme unless it has its own, and does not start for one who wants no motion", async (t) => {
  const body = SCRIPT + tag(GLIDER, "autoplay") + tag(`#C [[ AUTOSTART ]]\n${GLIDER}`, 'theme="light"');
  const [plain, light] = await open(t, body, { colorScheme: "dark", reducedMotion: "reduce" });
  await plain.paints(NIGHT);
  await light.paints(WHITE);
  await plain.page.emulateMedia({ colorScheme: "light" });
  await plain.paints(WHITE);
  await light.button("Play").click();
  await light.passes(20n);
  await plain.has(0, 5);
});

test("any rule and format is read, with the margin of the page's source", async (t) => {
  const TABLE = "n_states:2\nneighborhood:vonNeumann\nsymmetries:rotate4\n0,1,0,0,0,1";
  const indented = (text) => tag(`\n${text.replace(/^/gm, "      ")}\n    `);
  const viewers = await open(
    t,
    SCRIPT +
      indented("!Name: Glider\n.O.\n..O\nOOO") +
      indented("[M2] (golly)\n#R B3/S23\n.*$..*$***$\n4 1 0 0 1") +
      tag("xq4_153", 'rule="B36/S23"') +
      tag('<script type="text/plain">#C <b> & co\nx = 3, y = 1, rule = WireWorld\nBAC!</script>') +
      tag("x = 2, y = 1, rule = B2/S34H:T20,20\n2o!") +
      indented(`x = 1, y = 1, rule = Dot\no!\n@RULE Dot\n@TABLE\n${TABLE}\n@COLORS\n1 255 0 0`),
  );
  for (const [at, population] of [5, 10, 5, 3, 2, 1].entries()) await viewers[at].has(0, population);
  await viewers[5].press(" ");
  await viewers[5].has(1, 5);
  await viewers[5].paints(RED, [0, 0, 48, 48]);
  await viewers[0].element.evaluate((element, text) => element.replaceChildren(text), BLOCK);
  await viewers[0].has(0, 4);
});

test("bad input is named, as text, and harms no other viewer", async (t) => {
  const markup = "&lt;img src=x onerror=alert(1)>";
  const [cells, rule, empty, script, sound] = await open(
    t,
    SCRIPT +
      tag(`x = 3, y = 3\nbo${markup}!`) +
      tag("x = 1, y = 1, rule = B9/S\no!") +
      tag("") +
      scripted(
        `${markup} ZOOM 0 GPS fast COLOR ALIVE 300 0 0 THEME constructor LABEL 1 1 TRACK 1/0 0 STEP 4`,
      ) +
      tag(GLIDER),
  );
  await cells.says(/cannot be shown: line 2: '<' is not part of RLE.*<img src=x/s);
  await rule.says(/cannot be shown: line 1: .*B9/);
  await empty.says(/cannot be shown: .*empty/);
  await script.says(
    /step 4.*<IMG, ZOOM 0 \(not understood\), GPS fast .*300 0 0 .*constructor .*LABEL 1 1 .*1\/0 0 /s,
  );
  await sound.has(0, 5);
  assert.equal(await cells.element.getAttribute("generation"), null);
});

test("LifeViewer's commands set the view and the colours, and the others are named", async (t) => {
  const view = "ZOOM 10 X 3 Y -2 THEME Inverse COLOR ALIVE 255 0 0 COLOR GRID Lime";
  const label = 'COLOR LABEL #0000ff LABELSIZE 40 LABEL 10 -10 10 "█ ]] \\"█"';
  const others = "ANGLE 45 COLOR DEAD Navy LINEAR X SHADER BASIC PASTE RANDCELLS 5 5 T 100 X 50 STOP OFF";
  const [viewer] = await open(t, SCRIPT + scripted(`${view} ${label} ]]\n#C and [[ GRID ${others}`, BLOCK));
  await viewer.paints(RED, [-30, 20, 20, 20]);
  await viewer.paints("0,255,0", [0, 0, 558, 558], 10);
  await viewer.paints("0,0,255", [65, -85], 6);
  await viewer.says(/script: PASTE \(1 of them\), ANGLE, COLOR DEAD, LINEAR, SHADER, T, X after T\.$/);
});

test("LifeViewer's commands run the pattern: stop, track, paste and loop", async (t) => {
  const pastes = "RLE block 2o$2o! PASTE block 0 -30 PASTET EVERY 20 20 PASTEDELTA -5 0 PASTE block -5 -30";
  const [tracked, pasted] = await open(
    t,
    SCRIPT +
      scripted("AUTOSTART THEME 0 HEIGHT 200 ZOOM 8 GPS 30 STEP 7 STOP 40 TRACK 1/4 1/4") +
      scripted(`AUTOSTART STEP 9 STOP 65 ${pastes}`),
  );
  await tracked.has(40, 5);
  await tracked.paints(WHITE, [0, 0, 24, 24]);
  await tracked.paints(BLACK);
  await pasted.has(65, 21);
  await pasted.press(...Array(6).fill("b"));
  await pasted.has(59, 17);

  const [looped] = await open(t, SCRIPT + scripted("LOOP 3"));
  await looped.has(0, 5);
  await looped.element.evaluate((element) => {
    window.seen = [];
    new MutationObserver(() => seen.push(element.getAttribute("generation"))).observe(element, {
      attributes: true,
    });
  });
  await looped.press("Enter");
  await looped.page.waitForFunction("seen.length >= 7");
  assert.equal(await looped.page.evaluate("seen.slice(0, 7).join('')"), "1201201");
});

test("thirty share one worker, and those off screen rest", async (t) => {
  const viewers = await open(t, SCRIPT + tag(GLIDER, "autoplay").repeat(30));
  const [first, last] = [viewers[0], viewers[29]];
  await first.passes(5n);
  await last.has(0, 5);
  await last.element.scrollIntoViewIfNeeded();
  await last.passes(2n);
  const resting = await first.generation();
  await last.passes((await last.generation()) + 5n);
  assert.deepEqual([await first.generation(), first.page.workers().length], [resting, 1]);
});

test("a step without end leaves the others running, and can be stopped", async (t) => {
  const endless = scripted("HEIGHT 200 STEP 1000000000000", "x = 2, y = 2, rule = B2/S:T1000,1001\nobo$2o!");
  const [heavy, light] = await open(t, SCRIPT + endless + tag(GLIDER, "autoplay"));
  await heavy.has(0, 4);
  await heavy.press("n");
  await light.passes((await light.generation()) + 10n);
  await heavy.button("Pause").click();
  await heavy.press(" ");
  await eventually(async () => assert.equal(await heavy.generation(), 1n));
});

test("the others go on from where they were when one hangs the worker, or crashes it", async (t) => {
  for (const misdeed of ["for (;;);", "throw new WebAssembly.RuntimeError('unreachable');"]) {
    const [bad, good] = await open(t, SCRIPT + tag(BLOCK) + tag(GLIDER), { script: scriptThat(misdeed, 4) });
    await good.has(0, 5);
    await good.press(" ", " ");
    await good.has(2, 5);
    await bad.press(" ");
    await bad.page.evaluate(
      () => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))),
    );
    await good.press(" ");
    await good.has(3, 5);
    if (misdeed.startsWith("throw")) await bad.says(/Stopped: it ran out of memory, or met a bug/);
    await bad.element.evaluate((element) => element.remove());
    await eventually(() => assert.equal(good.page.workers().length, 1));
  }
});
