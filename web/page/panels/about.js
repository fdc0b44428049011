// The pattern's name, author and comments, edited where they are read.

import { act, ask, settled } from "../connection.js";
import { h, row, stack } from "../dom.js";
import { complain } from "../notices.js";
import { app, on, tabTitle } from "../state.js";

/** The name is also the tab's title, and that of its files. @param {AbortSignal} signal */
export function nameField(signal) {
  const name = h("input", { ariaLabel: "Name", autocomplete: "off", maxLength: 80 });
  let tab = app.tab;
  name.oninput = () => act("describe", { tab, name: name.value });
  const follow = () => {
    if (document.activeElement !== name || tab !== app.tab) name.value = tabTitle();
    tab = app.tab;
  };
  on(["frame", "choice"], follow, signal);
  follow();
  return row("Name", name);
}

/** @param {AbortSignal} signal */
export function aboutFields(signal) {
  const fields = {
    author: h("input", { ariaLabel: "Author", autocomplete: "off" }),
    comments: h("textarea", { ariaLabel: "Comments", placeholder: "Comments", rows: 5 }),
  };
  let [shown, tab, keystrokes] = ["", -1, 0];
  for (const [name, field] of Object.entries(fields)) {
    field.oninput = () => {
      keystrokes++;
      act("describe", { tab, [name]: field.value });
    };
  }

  async function follow() {
    const subject = () => String([app.tab, app.status?.edits, app.status?.rewordings]);
    if (subject() === shown) return;
    shown = subject();
    // What is typed meanwhile would be about one tab, and go to another.
    if (tab !== app.tab)
      for (const field of Object.values(fields)) Object.assign(field, { value: "", readOnly: true });
    const [asked, typed] = [shown, keystrokes];
    await settled();
    /** @type {{author: string | null, comments: string[]}} */
    const { author, comments } = await ask("comments", {}, signal);
    if (asked !== shown || typed !== keystrokes) return;
    tab = app.tab;
    show(fields.author, author ?? "");
    show(fields.comments, comments.join("\n"));
    fields.comments.rows = Math.min(16, Math.max(5, comments.length + 2));
  }
  const update = () => follow().catch(complain);
  on(["frame", "choice"], update, signal);
  update();
  return stack(h("h3", {}, "About it"), nameField(signal), row("Author", fields.author), fields.comments);
}

/** The program trims blanks, which must not vanish under the cursor.
 * @param {HTMLInputElement | HTMLTextAreaElement} field @param {string} text */
function show(field, text) {
  const bare = (/** @type {string} */ words) => words.replace(/\s/g, "");
  if (bare(field.value) !== bare(text)) field.value = text;
  field.readOnly = false;
}
