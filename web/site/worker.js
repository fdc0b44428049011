// A Web Worker that holds a model, and works on its steps in slices so that messages get in between them.

import instantiate, { Model } from "lifeworks-wasm";

/** Milliseconds: of a slice, between looks at what needs saving, and for which a look is held. */
const [SLICE, HEARTBEAT, LONGEST_SILENCE] = [20, 100, 2000];

/** @type {Model} */
let model;
let panic = "";
/** The look that waits for a change. @type {{id: number, body: Uint8Array, deadline: number} | null} */
let held = null;
let [timer, isDue] = [0, false];
let trouble = "";

/** @param {object} message @param {unknown} [bytes] Moved to the page, if that is what they are. */
const tell = (message, bytes) =>
  postMessage(message, { transfer: bytes instanceof Uint8Array ? [bytes.buffer] : [] });

// The model calls these.
Object.assign(globalThis, {
  worker: {
    keep: (/** @type {number} */ tab, /** @type {Uint8Array} */ content) => tell({ tab, content }, content),
    forget: (/** @type {number} */ tab) => tell({ tab }),
    panicked(/** @type {string} */ message) {
      panic = message;
    },
  },
});

/** Ends the worker, since the model may have been left half changed. @param {unknown} error */
function crash(error) {
  // A failed allocation aborts without a panic.
  const isOutOfMemory = error instanceof RangeError || (!panic && error instanceof WebAssembly.RuntimeError);
  tell({ crash: isOutOfMemory ? "Lifeworks ran out of memory" : `Lifeworks met a bug (${panic || error})` });
  close();
}

/** @param {number} id @param {unknown} value */
const reply = (id, value) => tell({ id, value, revision: model.revision() }, value);

/** @param {number} id @param {unknown} error */
const fail = (id, error) => (typeof error === "string" ? tell({ id, refusal: error }) : crash(error));

/** Answers the look that is held, or else gives the milliseconds until it should be tried again. */
function tryLook() {
  if (!held) return Infinity;
  const { id, body, deadline } = held;
  try {
    const sight = model.look(body, performance.now() >= deadline);
    if (typeof sight === "number") return Math.min(sight, deadline - performance.now());
    reply(id, sight);
  } catch (error) {
    fail(id, error);
  }
  held = null;
  return Infinity;
}

// A timer would waste four milliseconds between slices.
const slices = new MessageChannel();

function workSoon() {
  if (!isDue) slices.port2.postMessage(null);
  isDue = true;
}

slices.port1.onmessage = () => {
  isDue = false;
  clearTimeout(timer);
  try {
    const revision = model.revision();
    const isBusy = model.poll(SLICE);
    const hasLook = Boolean(held);
    const wait = isBusy && revision === model.revision() ? 0 : tryLook();
    // A look that is answered has started the next step.
    if (isBusy || wait <= 0 || (hasLook && !held)) workSoon();
    else if (wait < Infinity) timer = setTimeout(workSoon, wait);
  } catch (error) {
    crash(error);
  }
};

/** @param {boolean} all */
function save(all) {
  const now = model.save(all) ?? "";
  if (now !== trouble) tell({ trouble: now });
  trouble = now;
}

/** @type {Record<string, (...values: any[]) => unknown>} */
const methods = {
  /** @param {WebAssembly.Module} program @param {number} memory @param {number} epoch */
  async start(program, memory, epoch) {
    await instantiate({ module_or_path: program });
    model = new Model(memory, epoch);
    /** Each errand gets a model of its own. @param {Uint8Array} errand @param {string} route @param {Uint8Array} body */
    methods.runErrand = (errand, route, body) => {
      model.free();
      model = new Model(memory, epoch);
      model.load(errand);
      return model.answer(route, body);
    };
  },
  startSaving() {
    setInterval(() => {
      try {
        save(false);
      } catch (error) {
        crash(error);
      }
    }, HEARTBEAT);
  },
  saveAll: () => save(true),
  errand: (route, body) => model.errand(route, body),
  answer: (route, body) => model.answer(route, body),
  restore: (stored, from) => model.restore(stored, from),
  resume: (stored, id) => model.resume(stored, id),
};

self.onmessage = async ({ data: { id, method, values } }) => {
  try {
    if (method === "look") {
      // The page keeps one look in flight, so it has given up on any other.
      held = { id, body: values[0], deadline: performance.now() + LONGEST_SILENCE };
    } else {
      reply(id, await methods[method](...values));
    }
    tryLook();
    workSoon();
  } catch (error) {
    fail(id, error);
  }
};
