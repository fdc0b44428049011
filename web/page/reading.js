// Sending a pattern to the program, and asking the user about whatever it leaves open.

import { obey, post, Refusal } from "./connection.js";
import { explained, h, menu, textButton } from "./dom.js";
import { flagIn } from "./flags.js";
import { banner } from "./notices.js";
import { patiently } from "./patience.js";
import { app } from "./state.js";

/** @import {Reply} from "./types.js" */
/** @typedef {{pick?: number, live?: string, rule?: string}} Choices */
/** @typedef {(choices: Choices) => Promise<Response>} Send */

/** The program's own limit, which it is quicker to tell here. */
const LARGEST_UPLOAD = 2 ** 28;
const MOST_LISTED = 1000;

const dismiss = () => banner("question");

/** @param {Blob} content @param {Record<string, string | number>} details */
export async function upload(content, details) {
  if (content.size > LARGEST_UPLOAD)
    throw new Error("The page takes files up to 256 MiB. Name a larger one after `lifeworks edit`");
  const fields = Object.entries({ tab: app.tab, ...details }).map(([name, value]) => [name, String(value)]);
  return post(`upload?${new URLSearchParams(fields)}`, content);
}

/** @param {(files: File[]) => unknown} take */
export function chooseFiles(take) {
  const input = h("input", { type: "file", multiple: true, onchange: () => take([...(input.files ?? [])]) });
  input.click();
}

/** Tells whether all were opened. Rules go first, as the patterns may need them. @param {File[]} files */
export async function openFiles(files) {
  const isRule = (/** @type {File} */ { name }) => Number(/\.rule(\.txt)?$/i.test(name));
  let areOpen = true;
  for (const file of files.toSorted((a, b) => isRule(b) - isRule(a)))
    areOpen = (await read((choices) => upload(file, { name: file.name, ...choices }))) && areOpen;
  return areOpen;
}

/** @param {string} label @param {(answer: string) => unknown} take */
function field(label, take) {
  const input = h("input", { ariaLabel: label, placeholder: label, autocomplete: "off", required: true });
  const form = h("form", { className: "row" }, input, h("button", { className: "text primary" }, "Open"));
  form.onsubmit = (event) => {
    event.preventDefault();
    take(input.value);
  };
  queueMicrotask(() => input.focus());
  return form;
}

/** Tells whether the user can mend a refusal, and if so asks.
 * @param {Refusal} refusal @param {(more: Choices) => unknown} retry */
function askAbout(refusal, retry) {
  const withRuleFile = () => chooseFiles(async (files) => (await openFiles(files)) && retry({}));
  /** @type {Record<string, () => HTMLElement>} */
  const controls = {
    live: () => field("Symbol of a live cell", (live) => retry({ live })),
    rule: () => field("Its rule", (rule) => retry({ rule })),
    rules: () => textButton("Choose its .rule file", withRuleFile, true),
  };
  // A rule that is spelled much like another gets a suggestion in place of the advice.
  const flag = refusal.message.includes("unknown rule") ? "rules" : flagIn(refusal.message);
  const control = controls[flag ?? ""]?.();
  if (!control) return false;
  const cause = explained(refusal).firstChild?.textContent;
  banner("question", cause ?? "", control, textButton("Cancel", dismiss));
  return true;
}

/** Offers the other patterns of a zip or a post, and gives the notes that are left to show.
 * @param {string[]} notes @param {(pick: number) => unknown} open */
function offerOthers(notes, open) {
  const choice = notes.find((note) => flagIn(note) === "pick");
  if (!choice) return notes;
  const [count, list] = [Number(choice.match(/\d+/)), notes.find((note) => note.startsWith("they are: "))];
  const names = list?.replace("they are: ", "").split(/, (?=\d+ |…)/) ?? [];
  const options = Array.from({ length: Math.min(count, MOST_LISTED) }, (_, at) => [
    String(at + 1),
    names[at]?.startsWith(`${at + 1} `) ? names[at] : `Pattern ${at + 1}`,
  ]);
  const others = Object.assign(menu("Which pattern", options), { value: "2" });
  const opening = textButton("Open", () => open(Number(others.value)), true);
  banner(
    "question",
    `It holds ${count} patterns. This is the first.`,
    others,
    opening,
    textButton("Done", dismiss),
  );
  return notes.filter((note) => note !== choice && note !== list);
}

/** Has the program read a pattern, and tells whether it did. @param {Send} send @param {Choices} choices */
export async function read(send, choices = {}) {
  /** @param {Choices} more */
  const again = (more) => read(send, { ...choices, ...more });
  /** @param {Reply} reply */
  const takeOffer = (reply) => ({ ...reply, notes: offerOthers(reply.notes, (pick) => again({ pick })) });
  let isRead = false;
  const attempt = async () => {
    if (!choices.pick) dismiss();
    try {
      await obey(await send(choices), takeOffer);
      isRead = true;
    } catch (error) {
      if (!(error instanceof Refusal && askAbout(error, again))) throw error;
    }
  };
  await patiently("Reading…", attempt, false);
  return isRead;
}
