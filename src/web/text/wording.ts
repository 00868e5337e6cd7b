/** The shape of a language's refusals. The compiler demands words for every code and every kind. */
import type { FailedImport, Problem } from '../api/types';

export type Code = Problem['code'];
export type Kind = NonNullable<Problem['kind']>;

/** Any fact may be missing, so each sentence must also read well without its facts. */
export type Facts = Omit<FailedImport, 'index' | 'players' | 'detail'>;
export type Sentence = string | ((facts: Facts) => string);

type Sentences<Key extends string> = Readonly<Record<Key, Sentence>>;

/** The parts of the page's forms that the server can refuse. */
export type Field =
  | 'clock'
  | 'time'
  | 'name'
  | 'title'
  | 'opening'
  | 'size'
  | 'rules'
  | 'engine'
  | 'record'
  | 'seating'
  | 'list'
  | 'username'
  | 'password'
  | 'challenged';

export interface Refusals {
  /** A few words above the sentence. A kind's outrank its code's, and a problem with neither gets `refused`. */
  readonly headlines: Readonly<Partial<Record<Code | Kind, string>>>;
  readonly refused: string;
  readonly kinds: Sentences<Kind>;
  /** For a problem that has no kind, or a kind that this page does not know. */
  readonly codes: Sentences<Code>;
  readonly unknown: string;
  readonly fields: Readonly<Record<Field, string>>;
  /** What to do in a live game about a point that was refused. */
  readonly chooseAnother: string;
  readonly record: {
    readonly place: (facts: Facts) => string;
    readonly illegalStep: string;
    readonly correct: string;
    readonly noneRead: (games: number) => string;
  };
  /** Failures that are not the server's refusal, each as a headline and a sentence. */
  readonly mishaps: Readonly<Record<'network' | 'gateway' | 'bug', readonly [string, string]>>;
}
