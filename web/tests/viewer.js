// What `cargo xtask site` has built of the viewer.

import { readFileSync } from "node:fs";

const built = (path) => readFileSync(new URL(`../../target/${path}`, import.meta.url));

export const viewerScript = () => built("site/lifeworks-viewer.js").toString();
export const program = () => built("wasm/bindings/lifeworks-viewer_bg.wasm");
/** The address of a module, for Node and for a page alike. */
export const bindings = () =>
  `data:text/javascript;base64,${built("wasm/bindings/lifeworks-viewer.js").toString("base64")}`;
