// What `web/build/viewer.js` supplies.

declare const VIEWER_STYLES: string;
declare const VIEWER_WORKER: string;
/** The WebAssembly, packed with XZ and in base64. */
declare const VIEWER_PROGRAM: string;

/** The bindings of `crates/viewer`, which describes them. An error is thrown as a string. */
declare module "lifeworks-viewer" {
  export function initSync(source: { module: BufferSource }): void;

  export class Stage {
    constructor(engine: string, megabytes: number);
    open(text: string, rule?: string): Player;
  }

  export interface Player {
    facts(): Facts;
    advance(generation: string, milliseconds: number): boolean;
    status(): { generation: string; population: string; brief: string[]; bounds: string[]; free(): void };
    sample(left: string, top: string, width: number, height: number, shift: number): Uint8Array;
    text(): string;
    free(): void;
  }

  interface Facts {
    name?: string;
    rule: string;
    states: number;
    comments: string;
    notes: string[];
    ignored_pastes: number;
    size: Float64Array;
    grid: Float64Array;
    light_colors: Uint8Array;
    dark_colors: Uint8Array;
    is_square(): boolean;
    position(x: number, y: number): Float64Array;
    corners(x: number, y: number): Float64Array;
    free(): void;
  }
}
