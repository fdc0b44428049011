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
  const author = h("input", { ariaLabel: "Author", autocomplete: "off", disabled: true });
  const comments = h("textarea", { ariaLabel: "Comments", placeholder: "Comments", rows: 5, disabled: true });
  let [shown, tab] = ["", -1];
  author.oninput = () => act("describe", { tab, author: author.value });
  comments.oninput = () => act("describe", { tab, comments: comments.value });

  async function follow() {
    const subject = String([app.tab, app.status?.edits]);
    if (subject === shown) return;
    shown = subject;
    // What is typed meanwhile would be about one tab, and go to another.
    if (tab !== app.tab)
      for (const field of [author, comments]) Object.assign(field, { value: "", disabled: true });
    await settled();
    /** @type {{author: string | null, comments: string[]}} */
    const about = await ask("comments", {}, signal);
    if (subject !== shown) return;
    tab = app.tab;
    /** @param {HTMLInputElement | HTMLTextAreaElement} field @param {string} value */
    const show = (field, value) =>
      field === document.activeElement || Object.assign(field, { value, disabled: false });
    show(author, about.author ?? "");
    show(comments, about.comments.join("\n"));
    comments.rows = Math.min(16, Math.max(5, about.comments.length + 2));
  }
  const update = () => follow().catch(complain);
  on(["frame", "choice"], update, signal);
  update();
  return stack(h("h3", {}, "About it"), nameField(signal), row("Author", author), comments);
}
