// Links, and a pattern as a page of its own.

import { obey } from "../page/connection.js";
import { h, muted, row, textButton } from "../page/dom.js";
import { fragmentOf, sharedIn } from "../page/link.js";
import { banner } from "../page/notices.js";
import { upload } from "../page/reading.js";
import { app, camera, choose, next, tabTitle } from "../page/state.js";
import { copyText, exportedText, saveFile } from "../page/transfer.js";

/** Macrocell holds any size, with the rule, the generation and the comments.
 * @param {object} subject @param {AbortSignal} signal */
const textOf = (subject, signal) => exportedText({ make: "pattern", extension: "mc", ...subject }, signal);

const address = () => location.href.replace(/#.*/, "");

/** @param {{start?: boolean}} subject @param {AbortSignal} signal */
async function link(subject, signal) {
  // The start may be far from where the camera has followed the pattern.
  const view = subject.start ? undefined : { x: String(camera.x), y: String(camera.y), zoom: camera.zoom };
  return address() + (await fragmentOf({ text: await textOf(subject, signal), title: tabTitle(), view }));
}

/** @param {object} subject @param {AbortSignal} signal */
async function ownPage(subject, signal) {
  const response = await fetch(document.querySelector("link#viewer")?.getAttribute("href") ?? "", { signal });
  if (!response.ok) throw new Error("The site has no lifeworks-viewer.js, which a page needs");
  // In a document without a window nothing runs, and serialising it keeps the user's text as text.
  const page = document.implementation.createHTMLDocument(tabTitle());
  /** @param {Element} parent @param {string} tag @param {Record<string, string>} attributes */
  const add = (parent, tag, attributes, text = "") => {
    const element = parent.appendChild(page.createElement(tag));
    for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
    element.textContent = text;
    return element;
  };
  page.head.prepend(add(page.head, "meta", { charset: "utf-8" }));
  add(page.head, "meta", { name: "viewport", content: "width=device-width, initial-scale=1" });
  add(
    page.head,
    "style",
    {},
    "body { margin: 0 } lifeworks-viewer { width: 100%; height: 100dvh; max-width: none }",
  );
  /** @type {Record<string, string>} */
  const editor = location.protocol.startsWith("http") ? { editor: address() } : {};
  add(page.body, "lifeworks-viewer", { autoplay: "", ...editor }, await textOf(subject, signal));
  add(page.body, "script", {}, await response.text());
  return new Blob(["<!doctype html>\n", page.documentElement.outerHTML], { type: "text/html" });
}

/** @param {() => object} subject */
export const sharing = (subject) => [
  h("h3", {}, "On the web"),
  row(
    textButton("Copy a link", () => copyText((signal) => link(subject(), signal), "the link")),
    textButton("Save as a page", () => saveFile("html", (signal) => ownPage(subject(), signal))),
  ),
  muted("Each holds the whole pattern, so nothing is uploaded. The page plays it, even offline."),
  ...(location.protocol === "file:"
    ? [muted("This editor is a file on your disk, so its links open only here.")]
    : []),
];

/** Opens the pattern in the address, if there is one. */
export async function openLink() {
  try {
    const shared = await sharedIn(location.hash);
    if (!shared) return;
    if (!app.status) await next(["frame"]);
    await obey(await upload(new Blob([shared.text]), { name: shared.title?.slice(0, 200) || "Link" }));
    // Once the pattern is edited, the address would no longer be a link to what is shown.
    history.replaceState(null, "", address());
    banner("link");
    const { view } = shared;
    if (!view) return;
    const framing = () => {
      camera.zoomTo(view.zoom);
      Object.assign(camera, { x: BigInt(view.x), y: BigInt(view.y) });
    };
    choose({ framing, frame: null });
  } catch (error) {
    const cause = /** @type {Error} */ (error).message.split("\n")[0];
    const text = cause.startsWith("This link") ? cause : `This link's pattern cannot be opened: ${cause}`;
    banner(
      "link",
      text,
      textButton("Dismiss", () => banner("link")),
    );
  }
}
