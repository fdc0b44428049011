// Puts the site together: `node site.js PARTS SITE`. PARTS has the compiled crates, and the page's HTML with its icons.

import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { bundle } from "./bundle.js";
import { viewerScript } from "./viewer.js";

const [parts, site] = process.argv.slice(2);

/** @param {string | Buffer} content @param {"base64" | "hex"} encoding */
const hash = (content, encoding) => createHash("sha256").update(content).digest(encoding);
/** @param {string} type @param {string | Buffer} content */
const dataUrl = (type, content) => `data:${type};base64,${Buffer.from(content).toString("base64")}`;

const template = readFileSync(join(parts, "index.html"), "utf8");
const STYLE_SHEET = /\s*<link rel="stylesheet" href="(.*)">/g;
const sheets = [...template.matchAll(STYLE_SHEET)].map(([, path]) => bundle(`page/${path}`));
const style = (await Promise.all(sheets)).join("");
const worker = await bundle("site/worker.js", {
  alias: { "lifeworks-wasm": join(parts, "lifeworks-wasm.js") },
});
const script = await bundle("site/main.js", { define: { WORKER_SOURCE: JSON.stringify(worker) } });
const favicon = dataUrl("image/svg+xml", readFileSync(new URL("../page/favicon.svg", import.meta.url)));

/** The policy holds the page to its own host. @param {string} head @param {string[]} scripts */
function page(head, scripts) {
  const policy = [
    "default-src 'none'",
    `script-src 'wasm-unsafe-eval' ${scripts.map((text) => `'sha256-${hash(text, "base64")}'`).join(" ")}`,
    `style-src 'sha256-${hash(style, "base64")}'`,
    "worker-src 'self' blob:",
    "connect-src 'self' data:",
    "img-src data: blob:",
    "base-uri 'none'",
    "form-action 'none'",
  ];
  const meta = `<meta http-equiv="Content-Security-Policy" content="${policy.join("; ")}">`;
  return template
    .replace(STYLE_SHEET, "")
    .replaceAll("favicon.svg", favicon)
    .replace("<title>", () => `${meta}\n<title>`)
    .replace(/<script type="module".*/, () => `${head}\n<style>${style}</style>`)
    .replace("</body>", () => `${scripts.map((text) => `<script>${text}</script>`).join("\n")}\n</body>`);
}

const program = readFileSync(join(parts, "editor.wasm.xz"));
// Every host serves this extension as it is.
const programName = `editor-${hash(program, "hex").slice(0, 12)}.bin`;
const viewer = await viewerScript(parts);
// From a disk a page may fetch no file, so there the single one takes over.
const toSingleFile = 'if(location.protocol==="file:")location.replace("lifeworks.html"+location.hash)';
/** @param {Record<string, string>} addresses */
const links = (addresses) =>
  Object.entries(addresses)
    .map(([id, href]) => `<link id="${id}" rel="related" href="${href}">`)
    .join("\n");

const offline = {
  "index.html": page(links({ program: programName, viewer: "lifeworks-viewer.js", offline: "offline.js" }), [
    toSingleFile,
    script,
  ]),
  [programName]: program,
  "lifeworks-viewer.js": viewer,
};
const contents = { files: Object.keys(offline), version: hash(offline["index.html"] + viewer, "hex") };
const inlined = { program: dataUrl("application/x-xz", program), viewer: dataUrl("text/javascript", viewer) };
const files = {
  ...offline,
  "offline.js": await bundle("site/offline.js", { define: { SITE: JSON.stringify(contents) } }),
  "lifeworks.html": page(links(inlined), [script]),
};

rmSync(site, { recursive: true, force: true });
mkdirSync(site, { recursive: true });
for (const [name, content] of Object.entries(files)) writeFileSync(join(site, name), content);
