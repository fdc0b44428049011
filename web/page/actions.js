// Everything that has a button or a key. The toolbars, the keyboard and the help sheet all read this table.

import { textOf } from "./camera.js";
import { act, settled } from "./connection.js";
import { find } from "./dom.js";
import { fit, keepInSight, pan, zoomStep } from "./motion.js";
import { stepTick } from "./panels/circuit.js";
import { pointAt } from "./pointer.js";
import { chooseFiles, openFiles } from "./reading.js";
import { app, camera, choose, setView, stored } from "./state.js";
import { symmetry } from "./symmetry.js";
import { drawing } from "./tools.js";
import { copyCells, cut, pasteFromClipboard, quickSave } from "./transfer.js";

/**
 * @typedef {object} Action
 * @property {string} label
 * @property {() => unknown} run
 * @property {string} [icon]
 * @property {string[]} [keys] Golly's, each with a plain twin where the browser owns it.
 * @property {() => boolean} [isOn]
 * @property {() => unknown} [isPossible]
 * @property {() => unknown} [isShown]
 * @property {() => string[]} [face] An icon and a label that depend on the state.
 */

const isFloating = () => app.status?.floating;
const hasSelection = () => app.status?.selection && !isFloating();
const canTurn = () => app.status?.selection || isFloating();

/** @param {string} tool @param {string} label @param {string} icon @param {string[]} keys @returns {Action} */
const tool = (tool, label, icon, keys) => ({
  label,
  icon,
  keys,
  run: () => choose({ tool }),
  isOn: () => app.tool === tool,
});

/** @param {string} name @param {string} label @param {string} icon @param {string[]} keys @returns {Action} */
const panel = (name, label, icon, keys) => ({
  label,
  icon,
  keys,
  run: () => choose({ panel: app.panel === name ? "" : name }),
  isOn: () => app.panel === name,
});

/** @param {string} turning @param {string} label @param {string} icon @param {string} key @returns {Action} */
const turn = (turning, label, icon, key) => ({
  label,
  icon,
  keys: [key],
  run: () => act("turn", { turning }),
  isPossible: canTurn,
});

/** While something floats, it is what steps. @param {boolean} back */
const step =
  (back, leaps = false) =>
  () =>
    isFloating() ? act("phase", { by: back ? -1 : 1 }) : act("step", { back, leaps });

/** @param {number} by */
export const changeSpeed = (by) => act("speed", { notch: Math.max(0, (app.status?.speed.notch ?? 0) + by) });

/** @param {number} dx @param {number} dy @param {boolean} isFine */
export function arrow(dx, dy, isFine) {
  if (isFloating()) return void act("nudge", isFine ? { dx: 10 * dx, dy: 10 * dy } : { dx, dy });
  const pixels = isFine ? camera.scale : Math.min(camera.width, camera.height) / 8;
  const { right, down } = camera.tiling;
  pan([dx * pixels * right[0] + (isFine ? dy * pixels * down[0] : 0), dy * pixels * down[1]]);
  if (isFine) pointAt([camera.width / 2, camera.height / 2]);
}

export const PASTE_MODES = ["or", "copy", "xor", "and"];

const nextPasteMode = () =>
  act("paste_mode", {
    mode: PASTE_MODES[(PASTE_MODES.indexOf(app.status?.pasteMode ?? "") + 1) % PASTE_MODES.length],
  });

function escapeOne() {
  if (isFloating()) act("drop");
  else if (app.status?.isRunning || app.status?.progress) act("stop");
  else if (app.status?.selection) act("deselect");
  else choose({ panel: "" });
}

/** @param {number} by */
function cycleTabs(by) {
  const place = app.tabs.findIndex(({ id }) => id === app.tab) + by;
  find(
    `#tabs .tab:nth-child(${((place + app.tabs.length) % app.tabs.length) + 1}) .title`,
    HTMLElement,
  ).click();
}

/** @type {Record<string, Record<string, Action>>} */
export const GROUPS = {
  Run: {
    run: {
      label: "Run or pause",
      keys: ["Enter"],
      face: () => (app.status?.isRunning ? ["LuPause", "Pause"] : ["LuPlay", "Run"]),
      run: () => act(isFloating() ? "place" : app.status?.isRunning ? "stop" : "run"),
    },
    step: { label: "One generation", icon: "LuStepForward", keys: [" "], run: step(false) },
    leap: { label: "One step at this speed", keys: ["n"], run: step(false, true) },
    back: {
      label: "One generation back",
      icon: "LuStepBack",
      keys: ["b", "Backspace"],
      run: step(true),
      isPossible: () => app.status?.canGoBack || isFloating(),
    },
    tick: { label: "A circuit's next tick", keys: ["d"], run: () => stepTick("next") },
    tickBack: { label: "Its tick before", keys: ["Shift+d"], run: () => stepTick("before") },
    reset: {
      label: "Reset",
      icon: "LuSkipBack",
      keys: ["r"],
      run: () => act("reset").then(settled).then(keepInSight),
      isPossible: () => app.status?.canGoBack,
    },
    faster: { label: "Faster", keys: ["+", "="], run: () => changeSpeed(1) },
    slower: { label: "Slower", keys: ["-", "_"], run: () => changeSpeed(-1) },
    goTo: {
      label: "Go to a generation",
      keys: ["g"],
      run: () => find("#go input", HTMLInputElement).select(),
    },
    escape: { label: "Stop, cancel or close", keys: ["Escape"], run: escapeOne },
  },
  View: {
    fit: { label: "Fit", icon: "LuScan", keys: ["f"], run: () => fit() },
    fitSelection: {
      label: "Fit the selection",
      keys: ["Shift+f"],
      run: () => fit(app.status?.selection),
      isPossible: hasSelection,
    },
    follow: {
      label: "Follow",
      icon: "LuCrosshair",
      keys: ["t"],
      run: () => setView({ follow: !app.view.follow, widens: true }),
      isOn: () => app.view.follow,
    },
    zoomIn: { label: "Zoom in", icon: "LuZoomIn", keys: ["]"], run: () => zoomStep(1) },
    zoomOut: { label: "Zoom out", icon: "LuZoomOut", keys: ["["], run: () => zoomStep(-1) },
    grid: { label: "Grid lines", keys: ["l"], run: () => setView({ grid: !app.view.grid }) },
    view: panel("view", "Colours and marks", "LuEye", ["v"]),
    theme: {
      label: "Light or dark",
      face: () => (app.theme === "dark" ? ["LuSun", "Light theme"] : ["LuMoon", "Dark theme"]),
      run: () =>
        choose({
          theme: stored("localStorage", "theme", app.theme === "dark" ? "light" : "dark") ?? "light",
        }),
    },
  },
  Tools: {
    pen: tool("pen", "Pen", "LuPencil", ["p", "F2"]),
    line: tool("line", "Line", "LuSlash", ["k"]),
    rectangle: tool("rectangle", "Rectangle", "LuSquare", ["m"]),
    random: tool("random", "Random fill", "LuDices", ["w"]),
    dropper: {
      ...tool("dropper", "Pick a state", "LuPipette", ["e", "F3"]),
      isShown: () => (app.status?.rule.states ?? 2) > 2,
    },
    select: tool("select", "Select", "LuSquareDashed", ["s", "F4"]),
    lasso: tool("lasso", "Lasso", "LuLasso", ["Shift+s"]),
    pick: tool("pick", "Pick up an object", "LuGrab", ["a"]),
    pan: tool("pan", "Pan", "LuHand", ["h"]),
    symmetry: {
      ...panel("symmetry", "Symmetry", "LuSnowflake", ["q"]),
      isOn: () => app.panel === "symmetry" || symmetry() !== "none",
    },
    dot: {
      label: "Flip the cell in the middle",
      keys: ["o"],
      run() {
        pointAt([camera.width / 2, camera.height / 2]);
        drawing("pen", camera.middle).release?.(false);
      },
    },
  },
  Edit: {
    undo: {
      label: "Undo",
      icon: "LuUndo2",
      keys: ["Ctrl+z"],
      run: () => act("undo"),
      isPossible: () => app.status?.history[0] || isFloating(),
    },
    redo: {
      label: "Redo",
      icon: "LuRedo2",
      keys: ["Ctrl+Shift+z", "Ctrl+y"],
      run: () => act("redo"),
      isPossible: () => app.status?.history[1],
    },
    selectAll: { label: "Select all", keys: ["Ctrl+a"], run: () => act("select_all") },
    cut: { label: "Cut", icon: "LuScissors", keys: ["Ctrl+x"], run: cut, isPossible: hasSelection },
    copy: {
      label: "Copy",
      icon: "LuCopy",
      keys: ["Ctrl+c"],
      run: copyCells,
    },
    paste: { label: "Paste", icon: "LuClipboardPaste", run: pasteFromClipboard },
    clear: {
      label: "Delete",
      icon: "LuTrash2",
      keys: ["Delete"],
      run: () => (isFloating() ? act("discard") : act("clear", { outside: false })),
      isPossible: canTurn,
    },
    crop: {
      label: "Delete the rest",
      icon: "LuCrop",
      keys: ["Shift+Delete"],
      run: () => act("clear", { outside: true }),
      isPossible: hasSelection,
    },
    fill: {
      label: "Fill at random",
      icon: "LuDices",
      keys: ["5", "Ctrl+5"],
      run: () => act("fill", { percent: app.percent, state: app.ink, symmetry: symmetry() }),
      isPossible: hasSelection,
    },
  },
  "Selection and floating cells": {
    flipAcross: turn("left_right", "Flip left and right", "LuFlipHorizontal2", "x"),
    flipDown: turn("top_bottom", "Flip top and bottom", "LuFlipVertical2", "y"),
    anticlockwise: turn("anticlockwise", "Turn anticlockwise", "LuRotateCcw", "<"),
    clockwise: turn("clockwise", "Turn clockwise", "LuRotateCw", ">"),
    advance: {
      label: "Advance the selection",
      icon: "LuStepForward",
      keys: ["Ctrl+ ", "j"],
      run: () => act("advance", { outside: false }),
      isPossible: hasSelection,
    },
    advanceRest: {
      label: "Advance the rest",
      icon: "LuFastForward",
      keys: ["Shift+ "],
      run: () => act("advance", { outside: true }),
      isPossible: hasSelection,
    },
    lift: {
      label: "Pick up the selection",
      keys: ["Shift+a"],
      run: () => act("lift_selection", { at: textOf(camera.middle) }),
      isPossible: hasSelection,
    },
    earlier: {
      label: "Earlier phase",
      icon: "LuChevronLeft",
      keys: [","],
      run: step(true),
      isPossible: isFloating,
    },
    later: {
      label: "Later phase",
      icon: "LuChevronRight",
      keys: ["."],
      run: step(false),
      isPossible: isFloating,
    },
    ghost: {
      label: "Type the ghost's generations",
      keys: ["Shift+g"],
      run: () => find("#ghost", HTMLInputElement).select(),
      isPossible: isFloating,
    },
    pasteMode: { label: "Next paste mode", keys: ["Shift+m"], run: nextPasteMode, isPossible: isFloating },
    place: { label: "Place", icon: "LuCheck", run: () => act("place") },
    drop: { label: "Cancel", icon: "LuX", run: () => act("drop") },
    ownTab: { label: "Open in its own tab", icon: "LuExternalLink", run: () => act("open_floating") },
  },
  "Patterns and panels": {
    newTab: { label: "New pattern", icon: "LuPlus", keys: ["Shift+n"], run: () => act("new") },
    nextTab: { label: "Next tab", keys: ["}"], run: () => cycleTabs(1) },
    lastTab: { label: "Previous tab", keys: ["{"], run: () => cycleTabs(-1) },
    reopen: { label: "Reopen a closed tab", keys: ["Shift+t"], run: () => act("reopen") },
    open: { label: "Open a file", icon: "LuFolderOpen", keys: ["Ctrl+o"], run: () => chooseFiles(openFiles) },
    save: {
      label: "Save as RLE",
      keys: ["Ctrl+s"],
      run: () => quickSave(),
    },
    patterns: panel("patterns", "Patterns", "LuLibrary", ["c"]),
    learn: panel("learn", "Learn", "LuGraduationCap", []),
    identify: panel("identify", "Identify", "LuScanSearch", ["i"]),
    gliders: panel("gliders", "Gliders", "LuMoveDownRight", ["Shift+i"]),
    find: panel("find", "Find a parent or a completion", "LuPuzzle", ["Shift+p"]),
    share: panel("share", "Save", "LuDownload", []),
    rule: panel("rule", "Rule", "LuHexagon", ["u"]),
    help: {
      label: "Keys",
      icon: "LuCircleHelp",
      keys: ["?"],
      run: () => find("#help", HTMLDialogElement).showModal(),
    },
  },
};

/** @type {Record<string, Action>} */
export const ACTIONS = Object.assign({}, ...Object.values(GROUPS));
