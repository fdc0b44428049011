// The service worker. It keeps one whole version of the site, for when the network fails.

/** @typedef {Event & {request: Request, waitUntil(work: Promise<unknown>): void, respondWith(answer: Promise<Response>): void}} WorkerEvent */

/** Milliseconds after which a network that says nothing is taken to be down. */
const PATIENCE = 3000;
const scope = new URL("./", location.href).href;
// Other sites may share the host, and so its caches.
const prefix = `lifeworks ${scope} `;
const cacheName = prefix + SITE.version;

/** @param {string} type @param {(event: WorkerEvent) => void} listener */
const on = (type, listener) => addEventListener(type, /** @type {EventListener} */ (listener));

on("install", (event) => {
  const requests = SITE.files.map((file) => new Request(file, { cache: "no-cache" }));
  event.waitUntil(caches.open(cacheName).then((cache) => cache.addAll(requests)));
});

on("activate", (event) => {
  const isOld = (/** @type {string} */ name) => name.startsWith(prefix) && name !== cacheName;
  event.waitUntil(
    caches.keys().then((names) => Promise.all(names.filter(isOld).map((name) => caches.delete(name)))),
  );
});

/** The page is asked for first, so that a new version shows at once. The program's name changes with its content.
 * @param {Request} request @param {string} file */
async function answer(request, file) {
  const kept = await (await caches.open(cacheName)).match(file);
  if (!kept) return fetch(request);
  // A browser takes no redirected answer for a page, and some hosts lead `index.html` to its folder.
  const copy = new Response(kept.body, kept);
  if (file.endsWith(".bin")) return copy;
  /** @type {Promise<Response>} */
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE, copy));
  return Promise.race([fetch(request).catch(() => copy), late]);
}

on("fetch", (event) => {
  const { origin, pathname } = new URL(event.request.url);
  const file = `${origin}${pathname}`.replace(scope, "") || "index.html";
  if (event.request.method === "GET" && SITE.files.includes(file))
    event.respondWith(answer(event.request, file));
});
