/** What this browser keeps of each tournament in which it has a part. */
import { load, save } from '../storage';
import { API_ADDRESS } from './address';

export interface KeptTournament {
  /** The token that makes this browser the arbiter. */
  readonly arbiter?: string;
  /** The token of a tournament that an account made. It is only passed on, so signing out ends the role. */
  readonly ownersToken?: string;
  /** The entrant whose link was last opened here. */
  readonly entrant?: { readonly id: string; readonly token: string };
  /** The tokens that this browser was given as the arbiter, by entrant. The server shows each once. */
  readonly entrantTokens?: Readonly<Partial<Record<string, string>>>;
  /** The last game that the entrant was taken to. */
  readonly seenGame?: string;
  /** The names that were pasted and are not yet entered. */
  readonly unsentNames?: string;
}

const LIST = `${API_ADDRESS} tournaments`;
const keyOf = (id: string): string => `${API_ADDRESS} tournament ${id}`;

/** Those for which it holds the arbiter's token or an entrant's, the newest first. */
export const keptTournamentIds = (): string[] => load(LIST) ?? [];

export const keptOf = (id: string): KeptTournament => load(keyOf(id)) ?? {};

export function keepOf(id: string, change: KeptTournament): void {
  save(keyOf(id), { ...keptOf(id), ...change });
  if (change.arbiter ?? change.entrant) save(LIST, [...new Set([id, ...keptTournamentIds()])]);
}

export const keepEntrantToken = (id: string, entrant: string, token: string): void =>
  keepOf(id, { entrantTokens: { ...keptOf(id).entrantTokens, [entrant]: token } });

export function forgetTournament(id: string): void {
  const others = keptTournamentIds().filter((other) => other !== id);
  save(LIST, others);
  save(keyOf(id), null);
}
