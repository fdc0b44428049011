// The page's end of the worker. All viewers share one, until one of them crashes it or keeps it to itself: the others
// then move to a new one, which reads their patterns again and runs them to where they were.

/** @import {Answer, Reply, Source, Wish} from "./types.js" */
/** @typedef {{remote: Remote, wish: Wish, resolve: (answer: Answer) => void, reject: (error: Error) => void}} Errand */

const WATCH_MILLISECONDS = 100;
/** A viewer keeps a worker to itself once it has held others up this many watches in a row. */
const MOST_STRIKES = 10;

let lastId = 0;
let workerAddress = "";
/** @type {Host | null} */
let shared = null;

/** One worker. */
class Host {
  /** Those whose patterns it holds. @type {Set<Remote>} */
  guests = new Set();
  /** In the order in which they are answered. `null` for one that has gone elsewhere. @type {(Errand | null)[]} */
  #errands = [];
  /** The first of them at the last watch. @type {Errand | null | undefined} */
  #watched;
  #isReady = false;
  #timer = 0;
  #worker;

  constructor() {
    workerAddress ||= URL.createObjectURL(new Blob([VIEWER_WORKER], { type: "text/javascript" }));
    this.#worker = new Worker(workerAddress);
    this.#worker.onmessage = ({ data }) => this.#receive(data);
    this.#worker.onerror = ({ message }) => this.#receive({ crash: message ?? "the page allows no worker" });
  }

  /** @param {Errand} errand */
  take(errand) {
    this.#errands.push(errand);
    if (this.#isReady) this.#post(errand);
  }

  /** @param {Errand} errand */
  #post({ remote, wish }) {
    this.#worker.postMessage({
      id: remote.id,
      wish,
      source: this.guests.has(remote) ? undefined : remote.source,
    });
    this.guests.add(remote);
    this.#timer ||= setTimeout(() => this.#watch(), WATCH_MILLISECONDS);
  }

  /** @param {Reply} reply */
  #receive(reply) {
    if ("isReady" in reply) {
      this.#isReady = true;
      for (const errand of this.#errands.splice(0)) errand?.remote.send(errand);
    } else if ("crash" in reply) {
      this.#giveUp(reply.crash);
    } else {
      const errand = this.#errands.shift();
      if (errand && errand !== this.#watched) errand.remote.strikes = 0;
      if ("answer" in reply) errand?.resolve(reply.answer);
      else errand?.reject(new Error(reply.refusal));
    }
  }

  #watch() {
    const [first, ...others] = this.#errands;
    const isInTheWay =
      first && first === this.#watched && others.some((other) => other?.remote !== first.remote);
    this.#watched = first;
    this.#timer = first === undefined ? 0 : setTimeout(() => this.#watch(), WATCH_MILLISECONDS);
    if (isInTheWay && this === shared && ++first.remote.strikes >= MOST_STRIKES) this.#leaveTo(first.remote);
  }

  /** Sends all but one viewer elsewhere. @param {Remote} [keeper] */
  #leaveTo(keeper) {
    if (this === shared) shared = null;
    const moving = this.#errands.filter((errand) => errand && errand.remote !== keeper);
    this.#errands = this.#errands.map((errand) => (errand?.remote === keeper ? errand : null));
    for (const guest of this.guests) if (guest !== keeper) this.dismiss(guest);
    for (const errand of moving) errand?.remote.send(errand);
  }

  /** @param {string} cause */
  #giveUp(cause) {
    const [failed, message] = this.#isReady
      ? [this.#errands.splice(0, 1), `it ran out of memory, or met a bug in Lifeworks (${cause})`]
      : [
          this.#errands.splice(0),
          `the browser, or the security policy of the page, does not let the viewer run (${cause})`,
        ];
    for (const errand of failed) errand?.reject(new Error(message));
    this.#leaveTo();
    this.#end();
  }

  /** @param {Remote} guest */
  dismiss(guest) {
    this.#worker.postMessage({ id: guest.id });
    this.guests.delete(guest);
    if (this.guests.size === 0 && this !== shared) this.#end();
  }

  #end() {
    this.#worker.onmessage = null;
    this.#worker.terminate();
    clearTimeout(this.#timer);
  }
}

/** A pattern in a worker. */
export class Remote {
  id = ++lastId;
  strikes = 0;
  #isClosed = false;
  /** @type {Host | null} */
  #host = null;

  /** @param {Source} source */
  constructor(source) {
    this.source = source;
  }

  /** After `close`, it may never settle. @param {Wish} wish @returns {Promise<Answer>} */
  ask(wish) {
    return new Promise((resolve, reject) => this.send({ remote: this, wish, resolve, reject }));
  }

  /** @param {Errand} errand */
  send(errand) {
    if (this.#isClosed) return;
    if (!this.#host?.guests.has(this)) {
      shared ??= new Host();
      this.#host = shared;
    }
    this.#host.take(errand);
  }

  close() {
    this.#isClosed = true;
    this.#host?.dismiss(this);
  }
}
