// In and out: files, drops and the clipboard.

import { textOf } from "./camera.js";
import { act, home, obey, post, settled } from "./connection.js";
import { h, textButton } from "./dom.js";
import { banner, toast } from "./notices.js";
import { momentName, prefersStart } from "./panels/moment.js";
import { patiently } from "./patience.js";
import { openFiles, read, upload } from "./reading.js";
import { app, camera, hasRun, setView, tabTitle } from "./state.js";

/** Serves where the browser keeps the clipboard to itself, as a phone's may. */
let lastCopied = "";

/** @param {ClipboardEvent} event */
function putLastCopied(event) {
  event.preventDefault();
  event.clipboardData?.setData("text/plain", lastCopied);
}

/** @param {string} text */
function paste(text) {
  const [[x, y], tab] = [textOf(app.pointer?.cell ?? camera.middle), app.tab];
  return read(async (choices) => {
    // Once one of its patterns has a tab, the others get theirs too.
    /** @type {Record<string, string>} */
    const place = app.tab === tab ? { x, y } : { name: "Pasted" };
    return upload(new Blob([text]), { ...place, ...choices });
  }).then((isRead) => isRead && app.tab !== tab && setView({ follow: true, widens: true }));
}

export async function pasteFromClipboard() {
  const text = (await navigator.clipboard?.readText().catch(() => null)) ?? lastCopied;
  if (text) await paste(text);
  else toast("The clipboard is empty, or the browser keeps it to itself. Try Ctrl+V");
}

/** @param {object} file @param {AbortSignal} signal */
export const exportedText = async (file, signal) => (await post("export", file, signal)).text();

/** @param {object} file @param {string} what */
export const copy = (file, what) => copyText((signal) => exportedText(file, signal), what);

/** @param {(signal: AbortSignal) => Promise<string>} make @param {string} what */
export function copyText(make, what) {
  return patiently("Copying…", async (signal) => {
    const text = make(signal).then((text) => new Blob([text], { type: "text/plain" }));
    if (!navigator.clipboard) {
      // A page that came over plain HTTP has only the old way.
      lastCopied = await (await text).text();
      addEventListener("copy", putLastCopied, { once: true });
      if (!document.execCommand("copy")) throw new Error("The browser does not let this page copy");
      toast(`Copied ${what}`, { seconds: 2 });
      return;
    }
    // Safari lets a page write only during the click, so it is given a promise. The program's own refusal comes first.
    const written = navigator.clipboard.write([new ClipboardItem({ "text/plain": text })]);
    await Promise.allSettled([text, written]);
    lastCopied = await (await text).text();
    await written;
    toast(`Copied ${what}`, { seconds: 2 });
  });
}

/** @param {boolean} cuts */
const copyRle = (cuts) =>
  copy({ make: "clipboard", cuts }, `the ${app.status?.selection ? "selection" : "pattern"} as RLE`);

export const copyCells = () => copyRle(false);

export async function cut() {
  if (await copyRle(true)) act("cut");
}

/** Saves RLE at once, and offers the generation that it did not take. */
export async function quickSave(start = prefersStart()) {
  const [tab, saved, hasOther] = [app.tab, momentName(start), hasRun()];
  if (!(await download({ make: "pattern", extension: "rle", start })) || !hasOther) return;
  const other = start ? "Save what is shown" : "Save the start";
  toast(`Saved ${saved}`, {
    button: textButton(other, () => app.tab === tab && quickSave(!start)),
    seconds: 10,
  });
}

/** Hands the browser a file that is named after the tab.
 * @param {string} extension @param {(signal: AbortSignal) => Promise<Blob>} make */
export async function saveFile(extension, make) {
  await settled();
  const name = `${tabTitle()
    .replace(/\.(rle|mc|cells|lif|life|mcl|txt|csv|png|gif|bmp|zip)(\.gz)?$/i, "")
    .slice(0, 80)}.${extension}`;
  return patiently(`Making ${name}…`, async (signal) => {
    const href = URL.createObjectURL(await make(signal));
    h("a", { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  });
}

/** @param {{extension: string} & Record<string, unknown>} file */
export function download(file) {
  return saveFile(file.extension, async (signal) => {
    const content = await (await post("export", file, signal)).blob();
    const notes = file.make === "pattern" ? await exportedText({ ...file, make: "notes" }, signal) : "";
    for (const note of notes.split("\n").filter(Boolean)) toast(note, { seconds: 12 });
    return content;
  });
}

/** @param {EventTarget | null} target */
export const isTyping = (target) =>
  target instanceof HTMLTextAreaElement ||
  (target instanceof HTMLInputElement && ["text", "search"].includes(target.type));

export function acceptDropsAndPastes() {
  /** @param {ClipboardEvent | DragEvent} event @param {DataTransfer | null} data */
  const take = (event, data) => {
    if (!data || (isTyping(event.target) && data.files.length === 0)) return;
    event.preventDefault();
    const text = data.getData("text/plain");
    // A spreadsheet puts a picture of its cells beside their text.
    if (data.files.length > 0 && (event.type === "drop" || !text.includes("\n"))) openFiles([...data.files]);
    else if (text.trim()) paste(text);
  };
  addEventListener("paste", (event) => take(event, event.clipboardData));
  addEventListener("drop", (event) => take(event, event.dataTransfer));
  addEventListener("dragover", (event) => event.preventDefault());
}

export async function offerEarlierWork() {
  const { earlier } = await home();
  if (earlier.length === 0) return;
  const answer = (/** @type {string} */ want) => async () => {
    if (await patiently("Working…", async () => obey(await post("files", { want })), false))
      banner("earlier");
  };
  const titles =
    earlier.slice(0, 4).join(", ") + (earlier.length > 4 ? ` and ${earlier.length - 4} more` : "");
  const confirmDiscard = () =>
    banner(
      "earlier",
      `Discard ${titles} for good?`,
      textButton("Discard", answer("discard")),
      textButton("Keep", offerEarlierWork),
    );
  banner(
    "earlier",
    `Your earlier work was kept: ${titles}`,
    textButton("Restore", answer("restore"), true),
    textButton("Discard", confirmDiscard),
    textButton("Later", () => banner("earlier")),
  );
}
