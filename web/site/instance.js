// The page's end of a worker.

const WORKER = URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" }));
const GIB = 2 ** 30;

/** WebAssembly has four GiB at most, and a table that grows is there twice for a moment. */
function memoryForEngines() {
  const { deviceMemory = 4 } = /** @type {{deviceMemory?: number}} */ (navigator);
  return Math.min(1, deviceMemory / 4) * GIB;
}

/** The model said no. */
export class Refused extends Error {}
/** The worker has ended, for this reason. */
export class Crash extends Error {}

/** @typedef {{tab?: number, content?: Uint8Array<ArrayBuffer>, trouble?: string, crash?: string}} News */

export class Instance {
  #worker = new Worker(WORKER);
  /** @type {Map<number, {resolve: (value: any) => void, reject: (error: unknown) => void}>} */
  #calls = new Map();
  #lastId = 0;
  /** @type {Crash | null} */
  #ending = null;
  /** The model's, at its last answer. */
  revision = 0;

  /** @param {WebAssembly.Module} program @param {(news: News) => void} [hear] */
  static async start(program, hear = () => {}) {
    const instance = new Instance(hear);
    // It leaves room for sixteen revisions a millisecond, so no number of an earlier model comes again.
    await instance.call("start", [program, memoryForEngines(), Date.now() * 16]);
    return instance;
  }

  /** @param {(news: News) => void} hear */
  constructor(hear) {
    this.#worker.onerror = ({ message }) =>
      this.end(`Lifeworks cannot run in this browser (${message ?? "no worker"})`);
    this.#worker.onmessage = ({ data }) => {
      if (data.crash) this.end(data.crash);
      if (!data.id) return hear(data);
      this.revision = data.revision ?? this.revision;
      const call = this.#calls.get(data.id);
      return data.refusal === undefined ? call?.resolve(data.value) : call?.reject(new Refused(data.refusal));
    };
  }

  get hasEnded() {
    return this.#ending !== null;
  }

  /** The signal only gives up on the answer. @param {string} method @param {unknown[]} values @param {AbortSignal} [signal] */
  async call(method, values = [], signal) {
    if (this.#ending) throw this.#ending;
    signal?.throwIfAborted();
    const id = ++this.#lastId;
    const giveUp = () => this.#calls.get(id)?.reject(signal?.reason);
    signal?.addEventListener("abort", giveUp);
    try {
      this.#worker.postMessage({ id, method, values });
      return await new Promise((resolve, reject) => this.#calls.set(id, { resolve, reject }));
    } finally {
      this.#calls.delete(id);
      signal?.removeEventListener("abort", giveUp);
    }
  }

  end(reason = "") {
    this.#ending = new Crash(reason);
    this.#worker.terminate();
    for (const { reject } of this.#calls.values()) reject(this.#ending);
  }
}
