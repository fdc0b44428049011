// Holds the engines, as compiled for the browser, to a conformance suite: `node tests/soups.js SUITE.jsonl`, after
// `cargo xtask site`. Each case must be one that runs some text for a number of generations.

import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { bindings, program } from "./viewer.js";

const { initSync, Stage } = await import(bindings());
initSync({ module: program() });

/** Browsers blur the clock by which the engines choose their methods, some to a whole frame. */
const TICK_MILLISECONDS = [0.1, 1, 16];
const exactNow = performance.now.bind(performance);

/** The suite's digest of an RLE body. */
function digestOf(rle) {
  const [, ...lines] = rle.split("\n").filter((line) => !line.startsWith("#"));
  const body = lines.join("").split("!")[0].replaceAll("b", ".").replaceAll("o", "A");
  return createHash("sha256").update(body).digest("hex").slice(0, 16);
}

function outcomeOf(player, generations) {
  const goal = BigInt(player.status().generation) + BigInt(generations);
  while (!player.advance(String(goal), 1));
  const { generation, population, bounds } = player.status();
  const [left, top, right, bottom] = bounds.map(Number);
  return {
    generation: Number(generation),
    population: Number(population),
    bounds: bounds.length ? { left, top, width: right - left + 1, height: bottom - top + 1 } : null,
    rule: player.facts().rule,
    cells: digestOf(player.text()),
  };
}

const cases = readFileSync(process.argv[2], "utf8").trim().split("\n").map(JSON.parse);
for (const engine of ["auto", "tiles", "hashlife"]) {
  const [stage, counts] = [new Stage(engine, 256), { passed: 0, failed: 0, "not for this engine": 0 }];
  for (const [number, { name, text, args, expect, cells }] of cases.entries()) {
    const tick = TICK_MILLISECONDS[number % TICK_MILLISECONDS.length];
    performance.now = () => Math.floor(exactNow() / tick) * tick;
    try {
      const player = stage.open(text);
      assert.deepEqual(outcomeOf(player, args[args.indexOf("-g") + 1]), { ...expect, cells });
      player.free();
      counts.passed++;
    } catch (error) {
      const isUnsupported = String(error).startsWith("the hashlife engine cannot run");
      counts[isUnsupported ? "not for this engine" : "failed"]++;
      if (!isUnsupported) console.error(`${name}: ${error}`);
    }
  }
  const summary = Object.entries(counts).map(([verdict, count]) => `${count} ${verdict}`);
  console.log(`WebAssembly, ${engine}: ${summary.join(", ")}`);
  if (counts.failed > 0 || counts.passed === 0) process.exitCode = 1;
}
