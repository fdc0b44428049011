// The editor's rows of the benchmark: `cargo xtask bench-editor`. Its argument is the path of gemini.mc.gz.

import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { eventually, launch, serve, Window } from "./editor.js";
import { SITE, staticServer } from "./site.js";

// Reduced motion leaves out the glide of a zoom, which is no wait.
const SCREEN = { viewport: { width: 1920, height: 1080 }, reducedMotion: "reduce" };
const SECONDS = 5;
const TRIES = 9;

const browser = await launch();

/** Stands in for a test's context. */
async function cleaningUp(job) {
  const cleanups = [];
  try {
    return await job({ after: (cleanup) => cleanups.push(cleanup) });
  } finally {
    for (const cleanup of cleanups) await cleanup();
  }
}

const withEditor = (pattern, measure) =>
  cleaningUp(async (t) => {
    const window = await Window.open(t, browser, (await serve(t)).address, SCREEN);
    if (pattern.startsWith("soup:")) await window.paste(pattern);
    else await window.choose("Open a file", pattern);
    await eventually(async () => assert.ok((await window.status()).bounds));
    await window.press("Escape", "r", "f");
    await measure(window);
  });

/** With an empty cache: the milliseconds until the first frame is painted, and the bytes fetched by then. */
const firstVisit = () =>
  cleaningUp(async (t) => {
    const served = [];
    const { address } = await staticServer(t, served);
    const context = await browser.newContext({ ...SCREEN, serviceWorkers: "block" });
    t.after(() => context.close());
    const page = await context.newPage();
    await page.goto(address);
    const time = await page.evaluate(async () => {
      do await new Promise(requestAnimationFrame);
      while (!internals.app.frame);
      await new Promise(requestAnimationFrame);
      return performance.now();
    });
    return [time, served.reduce((sum, { bytes }) => sum + bytes, 0)];
  });

/** In the page: how many different generations reach the screen in a second. */
async function frameRate(seconds) {
  const { app } = internals;
  const [shown, start] = [new Set(), performance.now()];
  while (performance.now() - start < seconds * 1000) {
    await new Promise(requestAnimationFrame);
    shown.add(app.status.generation.full);
  }
  return shown.size / seconds;
}

/** In the page: milliseconds from a key until the program's answer to it has been painted. */
async function answerTime(key) {
  const { app, camera } = internals;
  const [start, corner] = [performance.now(), String(app.frame.asked)];
  document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
  const isAnswered = () =>
    key === "Escape"
      ? !app.status.progress
      : String(app.frame.asked) !== corner && app.frame.shift === camera.shift;
  do await new Promise(requestAnimationFrame);
  while (!isAnswered());
  await new Promise(requestAnimationFrame);
  return performance.now() - start;
}

console.log(`\n| ${SITE ? "The site" : "The editor"}, at 1920×1080 | Measured | Target |\n|---|--:|--:|`);
if (SITE) {
  const visits = [];
  for (let attempt = 0; attempt < TRIES; attempt++) visits.push(await firstVisit());
  const [time, bytes] = visits.sort(([a], [b]) => a - b)[TRIES >> 1];
  console.log(`| The first visit draws after | ${time.toFixed(0)} ms | 1000 |`);
  console.log(`| It has fetched | ${(bytes / 1e6).toFixed(2)} MB | 1.5 |`);
}
for (const [view, zoom] of [
  ["the whole of it", null],
  ["a pixel to a cell", 0],
]) {
  await withEditor("soup:2048x2048", async (window) => {
    await window.page.evaluate(async (zoom) => {
      const { announce, camera } = internals;
      camera.zoomTo(zoom ?? camera.zoom);
      announce("camera");
    }, zoom);
    await window.page.getByRole("slider", { name: "Speed" }).fill("6");
    await window.shows("#speed output", "60/s");
    await window.click("Run");
    const rate = await window.page.evaluate(frameRate, SECONDS);
    console.log(`| A running 2048² soup, ${view} | ${rate.toFixed(0)} frames a second | 30 |`);
  });
}

if (process.argv[2]) {
  await withEditor(process.argv[2], async (window) => {
    const times = { Pan: [], Zoom: [], Stop: [] };
    await window.page.getByRole("slider", { name: "Speed" }).fill("30");
    for (let attempt = 0; attempt < TRIES; attempt++) {
      await window.click("Run");
      await sleep(1500);
      const keys = attempt % 2 ? ["ArrowLeft", "["] : ["ArrowRight", "]"];
      for (const [at, key] of [...keys, "Escape"].entries()) {
        await eventually(async () => (await window.status()).progress.target);
        Object.values(times)[at].push(await window.page.evaluate(answerTime, key));
        await sleep(400);
      }
    }
    for (const [action, all] of Object.entries(times)) {
      all.sort((a, b) => a - b);
      console.log(
        `| ${action} during a step of Gemini | ${all[TRIES >> 1].toFixed(0)} ms, at worst ${all.at(-1).toFixed(0)} | 100 |`,
      );
    }
  });
}
await browser.close();
