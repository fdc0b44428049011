// The editor's page. It holds no pattern: it asks the program for the cells in view, and sends it commands.

import { showBars } from "./bars.js";
import { makeButtons } from "./buttons.js";
import { post } from "./connection.js";
import { showContextBar } from "./context.js";
import { focusBoard } from "./dom.js";
import { watch } from "./frames.js";
import { showGraph } from "./graph.js";
import { keysDone, listenToKeys } from "./keyboard.js";
import { complain } from "./notices.js";
import { startPainting } from "./painter.js";
import { showPanels } from "./panels/panel.js";
import { listenToPointer } from "./pointer.js";
import { nameWhatIsPointedAt } from "./pointing.js";
import { offerScripts } from "./scripts.js";
import { announce, app, camera, choose, on, rememberedTab, rememberView, stored, turnTo } from "./state.js";
import { acceptDropsAndPastes, offerEarlierWork } from "./transfer.js";

const prefersDark = matchMedia("(prefers-color-scheme: dark)");
const chooseTheme = () =>
  choose({ theme: stored("localStorage", "theme") ?? (prefersDark.matches ? "dark" : "light") });

on(["choice"], () => document.documentElement.setAttribute("data-theme", app.theme));
prefersDark.addEventListener("change", chooseTheme);
addEventListener("pagehide", rememberView);
chooseTheme();
turnTo(rememberedTab());

makeButtons();
showBars();
showContextBar();
showGraph();
showPanels();
startPainting();
listenToPointer();
listenToKeys();
nameWhatIsPointedAt();
acceptDropsAndPastes();
focusBoard();
watch();
offerEarlierWork().catch(complain);
offerScripts().catch(complain);

// For the tests, which cannot import a module of the site's bundle. It is no interface.
Object.assign(window, { internals: { announce, app, camera, keysDone, post } });
