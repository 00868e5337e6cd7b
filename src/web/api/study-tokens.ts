/** The tokens of the studies that this browser may change without an account. */
import { load, save } from '../storage';
import { API_ADDRESS } from './address';

interface StudyToken {
  readonly id: string;
  readonly token: string;
}

const KEY = `${API_ADDRESS} studies`;

/** The newest first. */
export const keptStudies = (): StudyToken[] => load(KEY) ?? [];

export const studyToken = (id: string): string | undefined =>
  keptStudies().find((study) => study.id === id)?.token;

export function keepStudies(studies: readonly StudyToken[]): void {
  const ids = new Set(studies.map(({ id }) => id));
  const others = keptStudies().filter(({ id }) => !ids.has(id));
  save(KEY, [...studies.map(({ id, token }) => ({ id, token })), ...others]);
}

export function forgetStudy(id: string): void {
  const others = keptStudies().filter((study) => study.id !== id);
  save(KEY, others);
}
