// What the tour, the quiz and the classroom board share: each is about one tab, and says so while another is shown.

import { act } from "../connection.js";
import { muted, row, stack, textButton } from "../dom.js";
import { app, camera, choose, fitAll, on, turnTo } from "../state.js";

/** @import {View} from "../state.js" */

/** Runs an example in the tab that lessons share.
 * @param {string} title
 * @param {{pattern: string, view?: Partial<View>, speed?: number, zoomOut?: number, waits?: boolean}} example */
export async function showExample(title, { pattern, view = {}, speed = 2, zoomOut = 0, waits = false }) {
  if (!(await act("open_example", { title, text: pattern }))) return;
  const framing = () => {
    fitAll();
    camera.zoomTo(camera.zoom - zoomOut);
  };
  choose({ framing, frame: null, view: { ...app.view, ...view } });
  await act("speed", { notch: speed });
  if (!waits) await act("run");
}

/** @param {HTMLElement} content @param {AbortSignal} signal */
export function lesson(content, signal) {
  /** No tab while one is being opened. @type {{tab?: number, open: () => Promise<unknown>}} */
  let own = { open: async () => {} };
  const isAway = () => own.tab !== undefined && own.tab !== app.tab;
  const notice = stack(
    muted("This is about a pattern that is not on the board now."),
    row(textButton("Show it again", resume, true)),
  );
  const element = stack(content, notice);

  function follow() {
    [content.hidden, notice.hidden] = [isAway(), !isAway()];
  }

  /** The tab that `open` turns to is the lesson's from now on. @param {() => Promise<unknown>} open */
  async function show(open) {
    const opening = { open };
    own = opening;
    follow();
    await open();
    if (own === opening) own = { open, tab: app.tab };
  }

  function resume() {
    const { tab, open } = own;
    if (tab !== undefined && app.tabs.some(({ id }) => id === tab)) turnTo(tab);
    else if (isAway()) show(open);
  }

  element.addEventListener("reopen", resume);
  on(["frame", "choice"], follow, signal);
  follow();
  return { element, show };
}
