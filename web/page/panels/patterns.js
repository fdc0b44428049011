// The catalogue and the user's folders, with thumbnails.

import { textOf } from "../camera.js";
import { act, ask, home, post } from "../connection.js";
import { find, focusBoard, h, icon, iconButton, menu, muted, row, stack } from "../dom.js";
import { read } from "../reading.js";
import { app, camera, on } from "../state.js";
import { answering } from "./answering.js";

/** @typedef {{name: string, kind: string, summary: string, description: string}} Entry */

const KINDS = [
  ["spaceship", "Spaceships"],
  ["gun", "Guns"],
  ["oscillator", "Oscillators"],
  ["still life", "Still lifes"],
  ["puffer", "Puffers"],
  ["grows", "Endless growth"],
  ["settles", "Long-lived"],
  ["dies", "Dying out"],
];
/** Shown first, for someone who knows no names yet. */
const FAVOURITES = [
  "glider",
  "Gosper glider gun",
  "pulsar",
  "R-pentomino",
  "acorn",
  "copperhead",
  "pentadecathlon",
  "space rake",
  "spacefiller",
];
const MOST_FILES_SHOWN = 600;

/** Addresses of the thumbnails made so far. @type {Map<string, string>} */
const thumbnails = new Map();

/** Makes thumbnails as they come into view, one at a time, so that frames and commands need not queue.
 * @param {AbortSignal} signal */
function thumbnailer(signal) {
  /** @type {WeakMap<Element, [string, object]>} */
  const requests = new WeakMap();
  /** @type {Set<HTMLImageElement>} */
  const inView = new Set();
  let isWorking = false;
  const work = async () => {
    isWorking = true;
    for (const image of inView) {
      const [route, details] = requests.get(image) ?? ["", {}];
      const key = JSON.stringify(details);
      const response =
        thumbnails.has(key) || signal.aborted ? null : await post(route, details, signal).catch(() => null);
      const picture = await response?.blob().catch(() => null);
      if (picture) thumbnails.set(key, URL.createObjectURL(picture));
      image.src = thumbnails.get(key) ?? find("h1 img", HTMLImageElement).src;
      image.classList.toggle("missing", !thumbnails.has(key));
      inView.delete(image);
      observer.unobserve(image);
    }
    isWorking = false;
  };
  const observer = new IntersectionObserver((entries) => {
    for (const { target, isIntersecting } of entries)
      inView[isIntersecting ? "add" : "delete"](/** @type {HTMLImageElement} */ (target));
    if (!isWorking) work();
  });
  signal.addEventListener("abort", () => observer.disconnect());
  return (/** @type {string} */ route, /** @type {object} */ details) => {
    const image = h("img", { alt: "" });
    requests.set(image, [route, { ...details, theme: app.theme }]);
    observer.observe(image);
    return image;
  };
}

/** @param {AbortSignal} signal */
export function patternsPanel(signal) {
  const [thumbnail, results, folders] = [thumbnailer(signal), answering(signal), home()];
  const search = h("input", {
    type: "search",
    className: "grow first",
    placeholder: "Search: gun, p3…",
    ariaLabel: "Search the patterns",
  });
  const kind = menu("Kind", [["", "All"], ...KINDS]);
  kind.style.cssText = "flex: none; width: 7.5em";
  results.element.ariaLive = "off";

  const entryCard = (/** @type {Entry} */ { name, summary, description }) => {
    const tip = `${summary[0].toUpperCase()}${summary.slice(1)}. ${description}`;
    const picture = thumbnail("export", { make: "thumbnail", text: name });
    const insert = () => act("open_entry", { name, at: textOf(camera.middle) });
    return h(
      "div",
      { className: "card" },
      h(
        "button",
        { type: "button", className: "open", tip, onclick: () => act("open_entry", { name }) },
        picture,
        name,
      ),
      iconButton("LuStamp", `Add ${name} to this pattern`, insert, "insert"),
    );
  };
  const fileCard = (/** @type {{path: string, index: number}} */ { path, index }) => {
    const open = () => read((choices) => post("files", { want: "open", index, ...choices }));
    const picture = thumbnail("files", { want: "thumbnail", index });
    return h(
      "div",
      { className: "card" },
      h(
        "button",
        { type: "button", className: "open", tip: path, onclick: open },
        picture,
        path.split("/").pop(),
      ),
    );
  };
  /** @param {string} title @param {HTMLElement[]} cards */
  const section = (title, cards) =>
    cards.length > 0 ? [h("h3", {}, title), h("div", { className: "cards" }, ...cards)] : [];

  /** @param {string} words */
  async function fileSections(words) {
    const matches = (/** @type {string} */ path) =>
      words
        .toLowerCase()
        .split(/\s+/)
        .every((word) => path.toLowerCase().includes(word));
    const files = (await folders).shelf
      .map((path, index) => ({ path, index }))
      .filter(({ path }) => matches(path));
    const folderOf = (/** @type {{path: string}} */ { path }) => path.slice(0, path.lastIndexOf("/"));
    const shown = files.slice(0, MOST_FILES_SHOWN);
    const sections = [...new Set(shown.map(folderOf))].flatMap((folder) =>
      section(folder, shown.filter((file) => folderOf(file) === folder).map(fileCard)),
    );
    return files.length > shown.length
      ? [...sections, muted(`Search to see the other ${files.length - shown.length} files.`)]
      : sections;
  }

  const refresh = () =>
    results.show(async (latest) => {
      const words = search.value.trim();
      /** @type {Entry[]} */
      const all = kind.value === "files" ? [] : await ask("catalog", { words }, latest);
      const entries = all.filter((entry) => !kind.value || entry.kind === kind.value);
      const favourites = kind.value
        ? []
        : FAVOURITES.flatMap((name) => entries.filter((entry) => entry.name === name));
      const byKind = () =>
        KINDS.flatMap(([value, title]) =>
          section(
            title,
            entries.filter((entry) => entry.kind === value && !favourites.includes(entry)).map(entryCard),
          ),
        );
      const catalogue = words
        ? section("Catalogue", entries.map(entryCard))
        : [...section("Start with these", favourites.map(entryCard)), ...byKind()];
      const found = [...catalogue, ...(["", "files"].includes(kind.value) ? await fileSections(words) : [])];
      return found.length > 0 ? found : [muted("No pattern matches.")];
    });
  // The user named the folder in order to browse it.
  folders.then(({ shelf: paths }) => {
    if (paths.length > 0) kind.append(h("option", { value: "files", selected: !search.value }, "Folders"));
    refresh();
  }, refresh);
  // A search covers everything, unless the user has narrowed it.
  let isNarrowed = false;
  search.oninput = () => {
    if (!isNarrowed) kind.value = !search.value && kind.querySelector('[value="files"]') ? "files" : "";
    refresh();
  };
  search.addEventListener("keydown", ({ key }) => {
    const first = results.element.querySelector("button");
    if (key !== "Enter" || !first) return;
    first.click();
    focusBoard();
  });
  kind.onchange = () => {
    isNarrowed = true;
    refresh();
  };
  let theme = app.theme;
  const followTheme = () => {
    if (theme !== app.theme) refresh();
    theme = app.theme;
  };
  on(["choice"], followTheme, signal);
  const hint = h(
    "p",
    { className: "muted hint" },
    "Click to open one, or ",
    icon("LuStamp"),
    " to add it here.",
  );
  return stack(row(search, kind), hint, results.element);
}
