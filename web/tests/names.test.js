// Names from a folder, with `lifeworks edit --names`.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { launch, scratch, serve, Window } from "./editor.js";

const browser = await launch();
after(() => browser.close());

test("pointing and Identify give the name from a folder, as text", async (t) => {
  const folder = scratch(t);
  process.env.XDG_CACHE_HOME = scratch(t);
  writeFileSync(join(folder, "a.rle"), "#N <b>My dot\nx = 1, y = 1, rule = B3/S023\no!");
  const { address } = await serve(t, ["o!", "--rule", "B3/S023", "--names", folder]);
  const window = await Window.open(t, browser, address);
  await window.point([0, 0]);
  await window.shows("#pointed", /<b>My dot/);
  await window.press("i");
  await window.shows("#panel", /<b>My dot/);
});
