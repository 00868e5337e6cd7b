/** TypeScript describes WebAssembly only together with the browser, so the part in use is declared here. */
declare const WebAssembly: {
  Module: new (bytes: Uint8Array) => object;
  Instance: new (module: object, imports?: object) => { exports: unknown };
};

/** What AssemblyScript exports: its memory, and the addresses of the named parts of it. */
export type Exported<Part extends string> = Record<Part, { readonly value: number }> & {
  readonly memory: { readonly buffer: ArrayBuffer };
};

/** Gives a function that makes instances of the module, each with a memory of its own. */
export function compile<Exports>(bytes: ArrayLike<number>): (imports?: object) => Exports {
  const module = new WebAssembly.Module(Uint8Array.from(bytes));
  return (imports) => new WebAssembly.Instance(module, imports).exports as Exports;
}
