// The bindings that `web/build` generates from wasm/src/.

export function initSync(options: { module: WebAssembly.Module }): unknown;
export function call(
  name: string,
  json: string,
  content: Uint8Array,
  host: { report(json: string): void },
): string;
export function takePanic(): string;
export class Game {
  constructor(json: string, content: Uint8Array);
  ask(name: string, text: string): string;
}
