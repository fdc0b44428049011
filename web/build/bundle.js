// Bundling for the site and the viewer.

import { fileURLToPath } from "node:url";
import { build } from "esbuild";

/** The oldest that the manual names. */
const BROWSERS = ["chrome116", "firefox127", "safari17.4"];

/** One minified classic script or style sheet, which can stand inside an HTML element.
 * @param {string} entry Its path in `web`. @param {import("esbuild").BuildOptions} [options] */
export async function bundle(entry, options = {}) {
  const { outputFiles } = await build({
    absWorkingDir: fileURLToPath(new URL("..", import.meta.url)),
    entryPoints: [entry],
    bundle: true,
    minify: true,
    format: "iife",
    target: BROWSERS,
    ...options,
    write: false,
  });
  const [{ text }] = outputFiles;
  // The bundler escapes closing tags. This would hide the element's own from an HTML parser.
  if (text.includes("<!--")) throw new Error(`${entry} holds the start of an HTML comment`);
  return text;
}
