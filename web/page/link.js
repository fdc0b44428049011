// A pattern in the fragment of an address. Links are stored by those who share them, so every version stays readable.
//
// Version 1 is `#lw1=` and then gzipped JSON in base64url. Gzip's checksum tells a link that was damaged on its way.

/** `text` is a pattern file, which holds the rule and the generation. `x` and `y` are the middle of the view in 65,536ths
 * of a cell, and `zoom` is the logarithm of the pixels across a cell.
 * @typedef {{text: string, title?: string, view?: {x: string, y: string, zoom: number}}} Shared */

const VERSION = 1;
/** Firefox takes no longer address. */
const MOST_CHARACTERS = 1_000_000;
const MOST_BYTES = 2 ** 25;
const DAMAGED = "This link is damaged, or was cut short. Ask for it again, or for the pattern's file";

/** @param {Shared} shared */
export async function fragmentOf(shared) {
  const json = new Blob([JSON.stringify(shared)]);
  const tooLarge = new Error("This pattern is too large for a link. Save it as a file or a page instead");
  if (json.size > MOST_BYTES) throw tooLarge;
  const packed = await new Response(json.stream().pipeThrough(new CompressionStream("gzip"))).arrayBuffer();
  const base64 = btoa(Array.from(new Uint8Array(packed), (byte) => String.fromCharCode(byte)).join(""));
  const fragment = `#lw${VERSION}=${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
  if (fragment.length > MOST_CHARACTERS) throw tooLarge;
  return fragment;
}

/** Stops at the limit, however much more there would be. @param {string} base64url */
async function unpacked(base64url) {
  const binary = atob(base64url.replaceAll("-", "+").replaceAll("_", "/"));
  const packed = new Blob([Uint8Array.from(binary, (byte) => byte.charCodeAt(0))]);
  const reader = packed.stream().pipeThrough(new DecompressionStream("gzip")).getReader();
  const parts = [];
  for (let size = 0; size <= MOST_BYTES; ) {
    const { done, value } = await reader.read();
    if (done) return new Blob(parts).text();
    parts.push(value);
    size += value.length;
  }
  throw new RangeError();
}

/** @param {any} shared */
function isWellFormed({ text, title = "", view = { x: "0", y: "0", zoom: 0 } }) {
  const isWhole = (/** @type {unknown} */ digits) =>
    typeof digits === "string" && /^-?\d{1,99999}$/.test(digits);
  const hasTexts = typeof text === "string" && typeof title === "string";
  return hasTexts && isWhole(view.x) && isWhole(view.y) && Number.isFinite(view.zoom);
}

/** Gives `null` for a fragment that is no link to a pattern. @param {string} fragment @returns {Promise<Shared | null>} */
export async function sharedIn(fragment) {
  if (!fragment.startsWith("#lw")) return null;
  // A mail or a chat may escape the sign, break the line, or take the sentence's full stop for a part of the link.
  const [, version, data] =
    fragment.replace(/%(20|0A|0D)/gi, "").match(/^#lw([1-9]\d{0,8})(?:=|%3D)([\w-]*)/i) ?? [];
  if (Number(version) > VERSION)
    throw new Error(`This link is of version ${version}, which needs a later Lifeworks`);
  try {
    if (fragment.length > MOST_CHARACTERS) throw new RangeError();
    const shared = JSON.parse(await unpacked(data));
    if (isWellFormed(shared)) return shared;
  } catch (error) {
    if (error instanceof RangeError)
      throw new Error("This link is too large: the limit is a million characters, and 32 MiB unpacked");
  }
  throw new Error(DAMAGED);
}
