// The editor's rows of the benchmark: `cargo xtask bench-editor`. Its argument is the path of gemini.mc.gz.

import { setTimeout as sleep } from "node:timers/promises";
import { eventually, launch, serve, Window } from "./editor.js";

// Reduced motion leaves out the glide of a zoom, which is no wait.
const SCREEN = { viewport: { width: 1920, height: 1080 }, reducedMotion: "reduce" };
const SECONDS = 5;
const TRIES = 9;

const browser = await launch();

async function withEditor(pattern, measure) {
  const cleanups = [];
  const t = { after: (cleanup) => cleanups.push(cleanup) };
  try {
    await measure(await Window.open(t, browser, (await serve(t, [pattern])).address, SCREEN));
  } finally {
    for (const cleanup of cleanups) await cleanup();
  }
}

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

console.log("| Editor, at 1920×1080 | Measured | Target |\n|---|--:|--:|");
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
