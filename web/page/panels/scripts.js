// The scripts that the user named, and those in the user's folders.

import { fill, h, icon, muted, stack } from "../dom.js";
import { complain } from "../notices.js";
import { runScript, scripts } from "../scripts.js";

const MOST_SHOWN = 300;

export function scriptsPanel() {
  const search = h("input", {
    type: "search",
    className: "first",
    placeholder: "Search",
    ariaLabel: "Search the scripts",
  });
  const list = stack();
  const choice = (/** @type {{path: string, index: number}} */ { path, index }) => {
    const cut = path.lastIndexOf("/");
    return h(
      "button",
      { type: "button", className: "choice", onclick: () => runScript(index).catch(complain) },
      icon("LuPlay"),
      h("span", {}, h("b", {}, path.slice(cut + 1)), cut > 0 && h("small", {}, path.slice(0, cut))),
    );
  };
  const refresh = () => {
    const words = search.value.toLowerCase().split(/\s+/);
    const found = scripts
      .map((path, index) => ({ path, index }))
      .filter(({ path }) => words.every((word) => path.toLowerCase().includes(word)));
    const more = found.length > MOST_SHOWN && muted(`Search to see the other ${found.length - MOST_SHOWN}.`);
    fill(
      list,
      ...found.slice(0, MOST_SHOWN).map(choice),
      found.length === 0 ? muted("No script matches.") : more,
    );
  };
  search.oninput = refresh;
  refresh();
  return stack(
    search,
    muted("Click one to run it on this tab. A script is a program, and can do all that you can."),
    list,
  );
}
