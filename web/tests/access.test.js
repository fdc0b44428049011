// Without a mouse: by touch on a phone, and by the keyboard alone.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { bodyOf, eventually, launch, PHONE, serve, Window } from "./editor.js";

const browser = await launch();
after(() => browser.close());

test("a finger draws, two pinch, and everything fits a phone", async (t) => {
  const window = await Window.open(t, browser, (await serve(t)).address, PHONE);
  const screen = await window.context.newCDPSession(window.page);
  const touch = (type, ...points) =>
    screen.send("Input.dispatchTouchEvent", {
      type,
      touchPoints: points.map(([x, y], id) => ({ x, y, id })),
    });
  await touch("touchStart", await window.pixelOf([-3, 0]));
  await touch("touchMove", await window.pixelOf([3, 0]));
  await touch("touchEnd");
  await window.shows("#population", "7");

  await touch("touchStart", [150, 300], [250, 300]);
  await touch("touchMove", [100, 300], [300, 300]);
  await touch("touchEnd");
  await window.shows("#scale", "1 cell = 38 px");
  await window.shows("#population", "7");

  await window.button("Pick up an object").tap();
  await window.page.touchscreen.tap(...(await window.pixelOf([0, 0])));
  await window.button("Turn clockwise").tap();
  await window.page.touchscreen.tap(...(await window.pixelOf([2, 2])));
  await window.screenshot("access-phone");
  const offScreen = await window.page
    .locator("button:visible, input:visible")
    .evaluateAll((controls) =>
      controls
        .filter((control) => control.getBoundingClientRect().right > innerWidth)
        .map(({ ariaLabel }) => ariaLabel),
    );
  assert.deepEqual(offScreen, []);
  await window.button("Place").tap();
  await eventually(async () =>
    assert.deepEqual((await window.status()).bounds.flat().map(Number), [2, -1, 2, 5]),
  );
});

test("the keyboard draws, reaches the controls and is never trapped", async (t) => {
  const window = await Window.open(t, browser, (await serve(t)).address, { colorScheme: "dark" });
  await window.press("o", "Shift+ArrowRight", "o", "Shift+ArrowRight", "o", "Space");
  await window.shows("#generation", "1");
  assert.equal(bodyOf(await window.copied(() => window.press("Control+c"))), "o$o$o!");
  await window.painted([1, 1], [236, 240, 246]);

  await window.press("Tab");
  await window.shows("#tooltip", "Fit (F)");
  await window.press("Tab", "Enter");
  assert.equal(await window.button("Follow").getAttribute("aria-pressed"), "true");
  assert.equal((await window.status()).isRunning, false);
  await window.press("?");
  await window.shows("dialog[open]", /Advance the selection\s+Ctrl\+Space/);
  await window.screenshot("access-help");
  await window.press("Escape");
  await window.click("Light theme");
  await window.painted([1, 1], [24, 30, 44]);
});
