// What a reader can do: each action with its button and its keys, which are the editor's.

import { Pace } from "./pace.js";

/** @import {Playback} from "./playback.js" */
/** @typedef {{copy: () => void, edit: () => void}} Sharing */
/** @typedef {{label: string, keys: string[], icon?: string, run: (playback: Playback, sharing: Sharing) => void}} Action */

const PAN_PIXELS = 48;
const LENS = "M4 10.5a6.5 6.5 0 1 0 13 0a6.5 6.5 0 1 0-13 0M15.5 15.5L20 20M8 10.5h5";
export const PAUSE_ICON = "M7 5h2.5v14H7zM14.5 5H17v14h-2.5z";

/** @param {string} key @param {number} across @param {number} down @returns {Action} */
const pan = (key, across, down) => ({
  label: "Pan",
  keys: [key],
  run: ({ framing }) => framing.pan([across * PAN_PIXELS, down * PAN_PIXELS]),
});

/** To the next whole power of two, at which cells are sharpest. @param {number} direction @returns {Action["run"]} */
const zoom =
  (direction) =>
  ({ framing }) => {
    const { zoom, shift } = framing.camera;
    // Far out, a pattern looks the same for many doublings.
    framing.zoom(Math.round(zoom + direction * Math.max(1, Math.floor(shift / 8))) - zoom);
  };

/** @param {number} notches @returns {Action["run"]} */
const speed = (notches) => (playback) => {
  playback.pace = Pace.at(playback.pace.notch + notches);
};

/** The icons are paths in a square of 24. @satisfies {Record<string, Action>} */
export const ACTIONS = {
  play: {
    label: "Play",
    keys: ["Enter"],
    icon: "M7 4.5v15L19 12z",
    run: (playback) => (playback.isRunning ? playback.pause() : playback.play()),
  },
  back: {
    label: "Step back",
    keys: ["b", "Backspace"],
    icon: "M18 6v12l-9-6zM6 6v12",
    run: (playback) => playback.step(-1n),
  },
  step: { label: "Step", keys: [" "], icon: "M6 6v12l9-6zM18 6v12", run: (playback) => playback.step(1n) },
  leap: {
    label: "One step at this speed",
    keys: ["n"],
    run: (playback) => playback.step(playback.pace.step),
  },
  stop: { label: "Stop", keys: ["Escape"], run: (playback) => playback.pause() },
  reset: {
    label: "Reset",
    keys: ["r"],
    icon: "M5 14a7.3 7.3 0 1 0 1-6M5 4v5h5",
    run: (playback) => playback.reset(),
  },
  faster: { label: "Faster", keys: ["+", "="], run: speed(1) },
  slower: { label: "Slower", keys: ["-", "_"], run: speed(-1) },
  zoomOut: { label: "Zoom out", keys: ["["], icon: LENS, run: zoom(-1) },
  zoomIn: { label: "Zoom in", keys: ["]"], icon: `${LENS}M10.5 8v5`, run: zoom(1) },
  fit: {
    label: "Fit",
    keys: ["f"],
    icon: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
    run: ({ framing, status }) => framing.fit(status.bounds),
  },
  follow: {
    label: "Follow",
    keys: ["t"],
    icon: "M6 12a6 6 0 1 0 12 0a6 6 0 1 0-12 0M12 3v5M12 16v5M3 12h5M16 12h5",
    run: ({ framing }) => framing.setFollowing(!framing.follows),
  },
  left: pan("ArrowLeft", -1, 0),
  right: pan("ArrowRight", 1, 0),
  up: pan("ArrowUp", 0, -1),
  down: pan("ArrowDown", 0, 1),
  copy: {
    label: "Copy",
    keys: ["c"],
    icon: "M9 9h11v11H9zM5 15H4V4h11v1",
    run: (_, sharing) => sharing.copy(),
  },
  edit: {
    label: "Open in the editor",
    keys: ["e"],
    icon: "M14 4h6v6M20 4l-9 9M18 14v6H4V6h6",
    run: (_, sharing) => sharing.edit(),
  },
};
