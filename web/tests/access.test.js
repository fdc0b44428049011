// Without a mouse: by touch on a phone, and by the keyboard alone.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { bodyOf, eventually, launch, PHONE, serve, Window } from "./editor.js";

const browser = await launch();
after(() => browser.close());

async function fingersOn(window) {
  const screen = await window.context.newCDPSession(window.page);
  return (type, ...points) =>
    screen.send("Input.dispatchTouchEvent", {
      type,
      touchPoints: points.map(([x, y], id) => ({ x, y, id })),
    });
}

/** The controls and figures that are partly hidden, or lie under another. */
const hiddenOn = (window) =>
  window.page
    .locator(":is(#tools, #context, #camera, #places, #corner, footer) :is(button, input, b):visible")
    .evaluateAll((all) => {
      const isSeen = (element) => {
        const { left, right, top, bottom } = element.getBoundingClientRect();
        const spots = [
          [left + 4, (top + bottom) / 2],
          [right - 4, (top + bottom) / 2],
          [(left + right) / 2, bottom - 3],
        ];
        return spots.every((spot) => element.contains(document.elementFromPoint(...spot)));
      };
      return all.filter((element) => !isSeen(element)).map((element) => element.ariaLabel ?? element.id);
    });

for (const [width, height, leastBoard] of [
  [844, 340, 220],
  [667, 320, 200],
  [320, 568, 260],
]) {
  test(`at ${width}×${height} every tool and figure is in sight`, async (t) => {
    const { address } = await serve(t, ["gosper-gun", "--rule", "LifeHistory"]);
    const window = await Window.open(t, browser, address, { ...PHONE, viewport: { width, height } });
    await window.screenshot(`phone-${width}-a`);
    await window.goTo("2^40");
    await window.shows("#generation", "1,099,511,627,776");
    await window.press("s", "Control+a", "f");
    await window.screenshot(`phone-${width}-b`);
    assert.deepEqual(await hiddenOn(window), []);
    assert.equal(await window.page.locator("#tools button:visible").count(), 12);
    assert.ok((await window.page.locator("#board").boundingBox()).height >= leastBoard);
    await window.press("c");
    await window.screenshot(`phone-${width}-c`);
  });
}

test("a pinch whose second finger is late draws nothing, and the selection bar pastes", async (t) => {
  const window = await Window.open(t, browser, (await serve(t, ["block"])).address, PHONE);
  const touch = await fingersOn(window);
  await touch("touchStart", [150, 200]);
  await window.page.waitForTimeout(200);
  await touch("touchMove", [130, 200]);
  await eventually(async () => assert.ok((await window.number("#population")) > 4));
  await touch("touchStart", [130, 200], [250, 200]);
  await touch("touchMove", [160, 200], [220, 200]);
  await touch("touchEnd");
  await window.shows("#scale", "1 cell = 16 px");
  await window.shows("#population", "4");

  await window.press("s", "Control+a");
  await window.copied(() => window.button("Copy").tap());
  await window.button("Paste").tap();
  await window.button("Place").waitFor();
  await window.page.touchscreen.tap(...(await window.pixelOf([4, 0])));
  await window.button("Place").tap();
  await window.shows("#population", "8");
});

test("the tap after a quick stroke is not lost", async (t) => {
  const window = await Window.open(t, browser, (await serve(t)).address, PHONE);
  const screen = await window.context.newCDPSession(window.page);
  // The times are given, so that the stroke is as quick on a busy machine.
  const start = Date.now() / 1000;
  for (const [step, type] of ["touchStart", "touchMove", "touchMove", "touchMove", "touchEnd"].entries()) {
    const touchPoints = type === "touchEnd" ? [] : [{ x: 40 + 100 * step, y: 300 }];
    await screen.send("Input.dispatchTouchEvent", { type, touchPoints, timestamp: start + step / 100 });
  }
  await window.button("Pick up an object").tap();
  await eventually(async () =>
    assert.equal(await window.button("Pick up an object").getAttribute("aria-pressed"), "true"),
  );
});

test("a finger draws, two pinch, and everything fits a phone", async (t) => {
  const window = await Window.open(t, browser, (await serve(t)).address, PHONE);
  const touch = await fingersOn(window);
  await touch("touchStart", await window.pixelOf([-3, 0]));
  await touch("touchMove", await window.pixelOf([3, 0]));
  await touch("touchEnd");
  await window.shows("#population", "7");

  await touch("touchStart", [150, 300], [250, 300]);
  await touch("touchMove", [100, 300], [300, 300]);
  await touch("touchEnd");
  await window.shows("#scale", "1 cell = 38 px");
  await window.shows("#population", "7");

  const corner = await Promise.all(
    [
      [-3, -5],
      [0, -5],
      [0, -3],
    ].map((cell) => window.pixelOf(cell)),
  );
  await Promise.all(corner.map((pixel, at) => touch(at ? "touchMove" : "touchStart", pixel)));
  await touch("touchEnd");
  await window.shows("#population", "13");
  await window.click("Undo");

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
