// Makes `lifeworks-viewer.js`: the element, with its styles and its worker inside it, and the program inside that.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { compress } from "lzma1";
import { bundle } from "./bundle.js";

/** @param {string} parts The folder of the compiled crates. */
export async function viewerScript(parts) {
  // LZMA packs it a quarter tighter than gzip, and a server's gzip then takes back what base64 adds.
  const program = Buffer.from(compress(readFileSync(join(parts, "lifeworks-viewer_bg.wasm")), 8));
  const worker = await bundle("viewer/worker.js", {
    alias: {
      "lifeworks-viewer": join(parts, "lifeworks-viewer.js"),
      "lzma1/lib": "./node_modules/lzma1/lib",
    },
    define: { VIEWER_PROGRAM: JSON.stringify(program.toString("base64")) },
  });
  const styles = await bundle("viewer/styles.css");
  return bundle("viewer/element.js", {
    define: { VIEWER_WORKER: JSON.stringify(worker), VIEWER_STYLES: JSON.stringify(styles) },
  });
}
