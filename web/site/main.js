// The editor's page, with a worker in place of the server.

import "./install.js";
import "../page/main.js";
import { next } from "../page/state.js";
import { saveAll } from "./server.js";
import { openLink } from "./sharing.js";

addEventListener("hashchange", openLink);
openLink();

// A hidden page may be ended without notice.
document.addEventListener("visibilitychange", () => document.hidden && saveAll().catch(() => {}));
Object.assign(Reflect.get(window, "internals"), { saveAll });

// The single file is all there already, and has no service worker.
const offline = document.querySelector("link#offline")?.getAttribute("href");
// Where the browser refuses one, the site needs its network.
if (offline)
  next(["frame"])
    .then(() => navigator.serviceWorker?.register(offline))
    .catch(() => {});
