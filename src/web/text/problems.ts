/** A refusal or a failed import, in the visitor's language. */
import type { FailedImport, Problem } from '../api/types';
import { t, wordFor } from './language';

export const describeProblem = (problem: Problem | FailedImport): string =>
  wordFor(t.refusals, problem.code, t.refused);
