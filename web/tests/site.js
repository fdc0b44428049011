// The site in the program's place: from a static server that sets no header but the media type, or from the disk.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname } from "node:path";

export const { SITE } = process.env;
export const FOLDER = new URL("../../target/site/", import.meta.url);
const TYPES = { ".html": "text/html", ".js": "text/javascript" };

/** Serves the site in a folder of its own, as GitHub Pages does. `served` gets the size of each answer. */
export async function staticServer(t, served = []) {
  const server = createServer(async (request, response) => {
    const name = new URL(request.url, "http://localhost").pathname.replace(/^\/life\//, "") || "index.html";
    const content = await readFile(new URL(`./${name}`, FOLDER)).catch(() => null);
    served.push({ name, bytes: content?.length });
    response.writeHead(content ? 200 : 404, {
      "content-type": TYPES[extname(name)] ?? "application/octet-stream",
    });
    response.end(content);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const stop = () => server.close().closeAllConnections();
  t.after(stop);
  return { address: `http://127.0.0.1:${server.address().port}/life/`, stop };
}

/** A browser's profile stands for an autosave folder. */
const profiles = new Map();

const profileAt = (address) => [...profiles.values()].findLast((profile) => profile.address === address);

/** The patterns that the site's first window is to open, as the program would have at its start. */
export const takePatterns = (address) => profileAt(address)?.patterns.splice(0) ?? [];

/** Windows on one site share a profile. Those on the program need nothing in common. */
export async function contextFor(address, create) {
  const profile = profileAt(address);
  if (!profile) return create();
  profile.context ??= await create();
  return profile.context;
}

export async function serveSite(t, patterns, autosave) {
  if (!profiles.has(autosave)) {
    const address =
      SITE === "file" ? new URL("lifeworks.html", FOLDER).href : (await staticServer(t)).address;
    profiles.set(autosave, { address });
    t.after(() => profiles.delete(autosave));
  }
  const profile = Object.assign(profiles.get(autosave), { patterns });
  const end = async () => {
    for (const page of profile.context.pages()) {
      await page.evaluate(() => internals.saveAll());
      await page.close();
    }
  };
  return { address: profile.address, end };
}
