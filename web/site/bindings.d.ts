// What `crates/wasm` exports, and what `web/build` supplies. They are stated here so that checking needs no build.

declare module "lifeworks-wasm" {
  export default function instantiate(options: { module_or_path: WebAssembly.Module }): Promise<unknown>;
  export class Model {
    constructor(memory: number, epoch: number);
    free(): void;
    revision(): number;
    poll(milliseconds: number): boolean;
    look(body: Uint8Array, isOverdue: boolean): Uint8Array | number;
    errand(route: string, body: Uint8Array): Uint8Array | undefined;
    load(errand: Uint8Array): void;
    answer(route: string, body: Uint8Array): Uint8Array;
    restore(stored: Uint8Array, from: number): number | undefined;
    resume(stored: Uint8Array, id: number): void;
    save(all: boolean): string | undefined;
  }
}

/** The bundle of `worker.js`. */
declare const WORKER_SOURCE: string;
/** The names of the files that work offline, and a hash of them all. */
declare const SITE: { files: string[]; version: string };
