// The viewer's rows of the benchmark, after `cargo xtask site`:
//
//     node tests/bench-viewer.js [--patterns FOLDER] [--lifeviewer SCRIPT]
//
// LIFEWORKS names a release build. SCRIPT is LifeViewer with its WebAssembly and its own names: its source files joined
// in one. Both programs make their cells ready to be drawn once a step, and neither draws. Only ours keeps what it needs
// to step back. Each time is the least of three.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { gunzipSync, gzipSync } from "node:zlib";
import { command, launch } from "./editor.js";
import { bindings, program, viewerScript } from "./viewer.js";

const TRIES = 3;
const MEGABYTES = 1024;
const SOUP_GENERATIONS = 1000;
const SOUPS = { plane: "B3/S23", torus: "B3/S23:T1024,1024" };
const HASHLIFE = [
  ["Lidka", "lidka.rle", 15],
  ["Pi calculator", "pi.mc.gz", 27],
  ["Metapixel gun", "metapixel-p216-gun.mc.gz", 18],
  ["Unlimited novelty", "unlimited-novelty.mc.gz", 16],
  ["WireWorld primes", "ww-primes.mc.gz", 20],
];

const { values } = parseArgs({ options: { patterns: { type: "string" }, lifeviewer: { type: "string" } } });
const browser = await launch();
const context = await browser.newContext({ offline: true });

async function best(measure) {
  const tries = [];
  while (tries.length < TRIES) tries.push(await measure());
  return tries.sort((a, b) => a.time - b.time)[0];
}

const ours = await context.newPage();
await ours.evaluate(
  async ([address, base64]) => {
    window.viewer = await import(address);
    viewer.initSync({ module: Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0)) });
  },
  [bindings(), program().toString("base64")],
);

/** In the page. */
function run({ text, engine, megabytes, generations, step = generations }) {
  const [stage, opened] = [new viewer.Stage(engine, megabytes), performance.now()];
  const [player, start] = [stage.open(text), performance.now()];
  const first = Number(player.status().generation);
  for (let done = step; done <= generations; done += step) while (!player.advance(String(first + done), 8));
  const outcome = {
    time: performance.now() - start,
    reading: start - opened,
    population: player.status().population,
  };
  player.free();
  return outcome;
}

async function runInLifeViewer(text, step) {
  const page = await context.newPage();
  const meta = '<meta name="LifeViewer" content="viewer textarea">';
  const viewer = `<div class="viewer"><textarea>${text}</textarea><canvas width="560" height="560"></canvas></div>`;
  // It needs an origin, for its settings.
  await page.route("**", (route) => route.fulfill({ contentType: "text/html", body: meta + viewer }));
  await page.goto("http://localhost/");
  await page.addScriptTag({ path: values.lifeviewer });
  await page.waitForFunction("WASM.memory");
  const outcome = await page.evaluate(
    ([generations, step]) => {
      startAllViewers();
      const [{ engine }, start] = [Controller.viewers[0][1], performance.now()];
      for (let done = 1; done <= generations; done++) {
        engine.nextGeneration(true);
        if (done % step === 0) engine.convertToPensTile();
      }
      return { time: performance.now() - start, population: String(engine.population) };
    },
    [SOUP_GENERATIONS, step],
  );
  await page.close();
  return outcome;
}

const row = (...cells) => console.log(`| ${cells.join(" | ")} |`);
const ms = (time) => `${time.toFixed(0)} ms`;

console.log("| Viewer, in Chromium | Measured | Beside | Ratio | Target |\n|---|--:|--:|--:|--:|");
row("The script, gzipped", `${(gzipSync(viewerScript()).length / 1000).toFixed(0)} KB`, "", "", "400 KB");

for (const [grid, rule] of values.lifeviewer ? Object.entries(SOUPS) : []) {
  const text = command(["run", "soup:1024x1024", "--rule", rule, "-g", "0", "-o", "-"]).replace(
    /^#.*\n/gm,
    "",
  );
  for (const step of [SOUP_GENERATIONS, 8, 1]) {
    const theirs = await best(() => runInLifeViewer(text, step));
    const work = { text, engine: "auto", megabytes: MEGABYTES, generations: SOUP_GENERATIONS, step };
    const { time, population } = await best(() => ours.evaluate(run, work));
    assert.equal(population, theirs.population);
    const name = `A 1024² soup on a ${grid}, ${SOUP_GENERATIONS} generations in steps of ${step}`;
    row(
      name,
      ms(time),
      `LifeViewer ${ms(theirs.time)}`,
      `${(theirs.time / time).toFixed(1)} times as fast`,
      2,
    );
  }
}

for (const [name, file, exponent] of values.patterns ? HASHLIFE : []) {
  const [path, generations] = [join(values.patterns, file), 2 ** exponent];
  const text = String(file.endsWith(".gz") ? gunzipSync(readFileSync(path)) : readFileSync(path));
  const flags = ["--engine", "hashlife", "--threads", "1", "--memory", `${MEGABYTES}M`, "--json"];
  const native = await best(() => {
    const start = performance.now();
    const { population } = JSON.parse(command(["run", "-", "-g", String(generations), ...flags], text));
    return { time: performance.now() - start, population };
  });
  const work = { text, engine: "hashlife", megabytes: MEGABYTES, generations };
  const { time, reading, population } = await best(() => ours.evaluate(run, work));
  assert.equal(population, native.population);
  const ratio = `${((time + reading) / native.time).toFixed(1)} times as long`;
  row(
    `HashLife: ${name}, 2^${exponent}, with reading`,
    ms(time + reading),
    `native ${ms(native.time)}`,
    ratio,
    2.5,
  );
}
await browser.close();
