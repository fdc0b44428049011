// Puts the worker in the server's place, before the page starts.

import { host } from "../page/host.js";
import { send } from "./server.js";
import { sharing } from "./sharing.js";

Object.assign(host, { send, sharing });
