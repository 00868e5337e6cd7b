/** What a benchmark gives the runner. */

export type Target =
  { readonly atLeast: number } | { readonly under: number } | { readonly exactly: number };

export interface Figure {
  readonly label: string;
  readonly value: number;
  readonly unit?: string;
  /** Left out for a figure that is only reported. */
  readonly target?: Target;
}

export interface Benchmark {
  /** The word that selects it on the command line. */
  readonly name: string;
  readonly summary: string;
  /** Stops by itself, and throws if the product gives a wrong answer. */
  run(): Figure[] | Promise<Figure[]>;
}
