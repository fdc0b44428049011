// The form for birth and survival: a button for each count of neighbours, and under it that count's isotropic letters.

import { fill, h, icon, menu, muted, row, stack } from "../dom.js";

/** @typedef {{letter: string, cells: number[][]}} Letter */
/** @typedef {{digit: string, letters: Letter[]}} Count */
/** @typedef {{suffix: string, name: string, is_hexagonal: boolean, counts: Count[]}} Neighbourhood */
/** An item of a list is a count with one letter, or a count that has no letters.
 * @typedef {{suffix: string, birth: string[], survival: string[], states: number, grid: string}} Form */

const MOST_STATES = 256;

/** The program gives it its canonical spelling. @param {Form} form */
function spelled({ suffix, birth, survival, states, grid }) {
  return `B${birth.join("")}/S${survival.join("")}${states === 2 ? "" : `/G${states}`}${suffix}${grid}`;
}

/** @param {Count} count */
const itemsOf = ({ digit, letters }) =>
  letters.length > 0 ? letters.map(({ letter }) => digit + letter) : [digit];

/** A list for another neighbourhood, where its letters mean nothing: the whole of each count that has any.
 * @param {string[]} list @param {Neighbourhood} neighbourhood */
function countsIn(list, { counts }) {
  return counts.filter(({ digit }) => list.some((item) => item[0] === digit)).flatMap(itemsOf);
}

/** A cell among its neighbours. @param {Letter} letter @param {boolean} isAlive @param {boolean} isHexagonal */
function drawing({ cells }, isAlive, isHexagonal) {
  const block = [-1, 0, 1].flatMap((y) => [-1, 0, 1].map((x) => [x, y]));
  const drawn = block
    .filter(([x, y]) => !(isHexagonal && x === -y && x !== 0))
    .map(([x, y]) => {
      const isMiddle = x === 0 && y === 0;
      const cell = h("i");
      cell.classList.toggle("middle", isMiddle);
      cell.classList.toggle("alive", isMiddle ? isAlive : cells.some(([dx, dy]) => dx === x && dy === y));
      // Columns are half a cell wide, as each row of hexagons lies half a cell to the left of the one above.
      cell.style.gridArea = `${y + 2} / ${2 * x + 3 - (isHexagonal ? y : 0)} / auto / span 2`;
      return cell;
    });
  return h("span", { className: isHexagonal ? "arrangement hexagonal" : "arrangement" }, ...drawn);
}

/**
 * One of the two lists. Its buttons stay in place as it changes, and so keep the focus.
 * @param {string} title @param {boolean} isAlive Whether it is about live cells.
 * @param {Neighbourhood} neighbourhood @param {(list: string[]) => void} choose
 */
function listEditor(title, isAlive, { counts, is_hexagonal }, choose) {
  /** @type {string[]} */
  let list = [];
  /** The count whose letters are shown. @type {Count | undefined} */
  let opened;
  let isOpenedByHand = false;
  /** @type {Map<HTMLElement, string[]>} */
  const toggles = new Map();

  /** A button for some items: it adds them, unless they are all there.
   * @param {string[]} items @param {string} name @param {...Node | string} content */
  function toggle(items, name, ...content) {
    const onclick = () => {
      // Letters that are being chosen from stay where they are.
      isOpenedByHand ||= opened !== undefined;
      const others = list.filter((item) => !items.includes(item));
      choose(items.every((item) => list.includes(item)) ? others : [...others, ...items]);
    };
    const button = h("button", { type: "button", ariaLabel: `${title} ${name}`, onclick }, ...content);
    toggles.set(button, items);
    return button;
  }

  const parts = counts.map((count) => {
    const letters = count.letters.map((letter) => {
      const name = count.digit + letter.letter;
      return toggle([name], name, drawing(letter, isAlive, is_hexagonal), name);
    });
    const onclick = () => {
      opened = opened === count ? undefined : count;
      isOpenedByHand = true;
      show(list);
    };
    const label = `Arrangements of ${counts.indexOf(count)} for ${isAlive ? "survival" : "birth"}`;
    const opener = h(
      "button",
      { type: "button", className: "opener", ariaLabel: label, tip: label, hidden: !letters.length, onclick },
      icon("LuChevronRight"),
    );
    return { count, opener, letters: h("div", { className: "letters" }, ...letters) };
  });
  const columns = parts.map(({ count, opener }, number) =>
    h("div", {}, toggle(itemsOf(count), String(number), String(number)), opener),
  );

  /** @param {string[]} chosen */
  function show(chosen) {
    const isMixed = (/** @type {string[]} */ items) =>
      items.some((item) => chosen.includes(item)) && !items.every((item) => chosen.includes(item));
    // A rule that comes with letters shows the first of them.
    if (!isOpenedByHand) opened = counts.find((count) => isMixed(itemsOf(count)));
    list = chosen;
    for (const [button, items] of toggles)
      button.ariaPressed = isMixed(items) ? "mixed" : String(list.includes(items[0]));
    for (const { count, opener, letters } of parts) {
      opener.ariaExpanded = String(count === opened);
      letters.hidden = count !== opened;
    }
  }

  const element = h(
    "div",
    { className: "counts", role: "group", ariaLabel: title },
    h("h3", {}, title),
    h("div", { className: "numbers" }, ...columns),
    ...parts.map(({ letters }) => letters),
  );
  return { element, show };
}

/** @param {Neighbourhood[]} neighbourhoods @param {(rule: string) => unknown} use */
export function ruleForm(neighbourhoods, use) {
  /** @type {Form} */
  let form = { suffix: "", birth: [], survival: [], states: 2, grid: "" };
  /** @param {Partial<Form>} changes */
  const change = (changes) => {
    show({ ...form, ...changes });
    use(spelled(form));
  };

  const editors = neighbourhoods.map((neighbourhood) => ({
    birth: listEditor("Born with", false, neighbourhood, (birth) => change({ birth })),
    survival: listEditor("Survives with", true, neighbourhood, (survival) => change({ survival })),
  }));
  const tiles = menu(
    "Neighbours",
    neighbourhoods.map(({ suffix, name, counts }) => [suffix, `${name} (${counts.length - 1})`]),
  );
  tiles.onchange = () => {
    const neighbourhood = neighbourhoods[tiles.selectedIndex];
    const [birth, survival] = [form.birth, form.survival].map((list) => countsIn(list, neighbourhood));
    change({ suffix: tiles.value, birth, survival });
  };
  const states = h("input", { ariaLabel: "States", inputMode: "numeric", size: 2, autocomplete: "off" });
  states.onchange = () =>
    change({ states: Math.min(Math.max(Number.parseInt(states.value, 10) || 2, 2), MOST_STATES) });

  const lists = stack();
  const hint = muted("The arrows show the isotropic letters.");
  const fields = stack(
    lists,
    hint,
    row(tiles, h("label", { tip: "With more than 2, a cell ages before it dies" }, "States ", states)),
  );
  const start = h(
    "button",
    { type: "button", className: "text", onclick: () => use("Life") },
    "Make a rule of your own, from Life",
  );

  /** @param {Form | null} chosen Null for a rule that is more than birth and survival. */
  function show(chosen) {
    [fields.hidden, start.hidden] = [!chosen, Boolean(chosen)];
    if (!chosen) return;
    form = chosen;
    const at = neighbourhoods.findIndex(({ suffix }) => suffix === form.suffix);
    const { birth, survival } = editors[at];
    if (lists.firstChild !== birth.element) fill(lists, birth.element, survival.element);
    birth.show(form.birth);
    survival.show(form.survival);
    hint.hidden = neighbourhoods[at].counts.every(({ letters }) => letters.length === 0);
    tiles.value = form.suffix;
    states.value = String(form.states);
  }

  const element = stack(fields, start);
  element.id = "rule-form";
  return { element, show };
}
