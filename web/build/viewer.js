// Makes `lifeworks-viewer.js`: the element, with its styles and its worker inside it, and the program inside that.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { bundle } from "./bundle.js";

/** @param {string} parts The folder of the compiled crates. */
export async function viewerScript(parts) {
  // A server's gzip takes back what base64 adds.
  const program = readFileSync(join(parts, "viewer.wasm.xz"), "base64");
  const worker = await bundle("viewer/worker.js", {
    alias: { "lifeworks-viewer": join(parts, "lifeworks-viewer.js") },
    define: { VIEWER_PROGRAM: JSON.stringify(program) },
  });
  const styles = await bundle("viewer/styles.css");
  return bundle("viewer/element.js", {
    define: { VIEWER_WORKER: JSON.stringify(worker), VIEWER_STYLES: JSON.stringify(styles) },
  });
}
