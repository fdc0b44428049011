// Links, without a browser. With FUZZ_SECONDS this is their fuzzer, and CORPUS may name a folder of more starts.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gunzipSync, gzipSync } from "node:zlib";
import { fragmentOf, sharedIn } from "../page/link.js";

const { FUZZ_SECONDS, CORPUS } = process.env;
const REFUSAL = /^This link is (damaged|too large|of version \d+)/;
const WORDS = 'null [] {} " \\ \\ud800 1e999 -0 "view": "__proto__": %0A %3D = é 0 1'.split(" ");
const GLIDER = { text: "bo$2bo$3o!", title: "é<b>", view: { x: "-98304", y: "7", zoom: 2.5 } };

/** What a fragment holds, or `undefined` if it is refused, which must be with one of the stated reasons. */
const opened = (fragment) => sharedIn(fragment).catch((error) => void assert.match(error.message, REFUSAL));
const packed = (bytes) => `#lw1=${gzipSync(bytes).toString("base64url")}`;

let seed = 1;
function below(count) {
  seed = (seed * 48271) % (2 ** 31 - 1);
  return seed % count;
}
const oneOf = (choices) => choices[below(choices.length)];

function mutated(bytes) {
  const [at, from] = [below(bytes.length + 1), below(bytes.length + 1)];
  const put = oneOf([[], [below(256)], oneOf(WORDS), bytes.subarray(from, from + below(16))]);
  const cut = oneOf([0, 1, below(8), below(bytes.length + 1)]);
  return Buffer.concat([bytes.subarray(0, at), Buffer.from(put), bytes.subarray(at + cut)]);
}

function jsonIn(fragment) {
  const whole = fragment.replace(/%(20|0A|0D)/gi, "").replace(/%3D/i, "=");
  const [version, data] = whole.split(/[^\w-]/).slice(1);
  assert.equal(version.toLowerCase(), "lw1");
  return gunzipSync(Buffer.from(data, "base64url"));
}

/** Takes the bytes for a fragment, or for the JSON inside one, where the checksum would stop any change. */
async function opensAsPlainlyRead(bytes) {
  const fragment = bytes.includes("#lw") ? bytes.toString() : packed(bytes);
  const shared = await opened(fragment);
  assert.equal(shared === null, !fragment.startsWith("#lw"));
  if (!shared) return false;
  assert.deepEqual(shared, JSON.parse(new TextDecoder().decode(jsonIn(fragment))));
  const { text, title = "", view = GLIDER.view } = shared;
  assert.deepEqual([typeof text, typeof title, Number.isFinite(view.zoom)], ["string", "string", true]);
  assert.doesNotThrow(() => [view.x, view.y].map(BigInt));
  assert.equal(JSON.stringify(await sharedIn(await fragmentOf(shared))), JSON.stringify(shared));
  return true;
}

test("a changed link is refused with a reason, or opens as a plain reading has it", async (t) => {
  const starts = [GLIDER, { text: "" }].map((shared) => JSON.stringify(shared));
  const inputs = [...starts, ...starts.map(packed)].map((text) => Buffer.from(text));
  if (CORPUS) inputs.push(...readdirSync(CORPUS).map((name) => readFileSync(join(CORPUS, name))));
  const [kept, end] = [inputs.length, Date.now() + 1000 * FUZZ_SECONDS];
  let [runs, opens] = [0, 0];
  for (; FUZZ_SECONDS ? Date.now() < end : runs < 400; runs++) {
    let bytes = oneOf(inputs);
    do bytes = mutated(bytes);
    while (below(3) === 0);
    const fail = (error) => assert.fail(`${JSON.stringify(bytes.toString("latin1"))}: ${error.stack}`);
    if (await opensAsPlainlyRead(bytes).catch(fail)) inputs[kept + (opens++ % kept)] = bytes;
  }
  assert.ok(opens > runs / 20 && opens < runs / 2, `${opens} of ${runs} opened`);
  t.diagnostic(`${opens} of ${runs} opened`);
});

test("a link opens at each of its limits, and is refused just past them", async () => {
  const filled = (bytes) => ({ text: "b".repeat(bytes - '{"text":""}'.length) });
  assert.equal((await sharedIn(await fragmentOf(filled(2 ** 25)))).text.length, 2 ** 25 - 11);
  await assert.rejects(fragmentOf(filled(2 ** 25 + 1)), /too large for a link/);
  await assert.rejects(sharedIn(packed(JSON.stringify(filled(2 ** 25 + 1)))), /32 MiB unpacked/);
  const link = await fragmentOf(GLIDER);
  assert.deepEqual(await sharedIn(link.padEnd(1e6, ".")), GLIDER);
  await assert.rejects(sharedIn(link.padEnd(1e6 + 1, ".")), /a million characters/);
});

test("there is no version before the first", async () => {
  await assert.rejects(sharedIn((await fragmentOf(GLIDER)).replace("lw1", "lw0")), /damaged/);
});
