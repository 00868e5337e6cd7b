/** Entering, seeding, correcting and withdrawing entrants. */
import { notAllowed, Refusal } from '../errors/refusal';
import { type Entrant, MAX_ENTRANTS, stageOf, type Tournament } from './tournament';

export type NewEntrant = Omit<Entrant, 'number' | 'seed' | 'withdrawn'>;
export type EntrantEdit = Partial<Pick<Entrant, 'name' | 'rating' | 'withdrawn'>>;

/** The entrants with their seeds: by rating with the unrated last, and then by order of entry. */
export function bySeed({ entrants, rounds }: Tournament): (Entrant & { readonly seed: number })[] {
  const ratingOf = ({ rating }: Entrant): number => rating ?? Number.MIN_SAFE_INTEGER;
  const order = (a: Entrant, b: Entrant): number =>
    rounds.length > 0 ? Number(a.seed) - Number(b.seed) : ratingOf(b) - ratingOf(a);
  return entrants.toSorted(order).map((entrant, index) => ({ ...entrant, seed: index + 1 }));
}

export function entrantWithId({ entrants }: Tournament, id: string): Entrant {
  const entrant = entrants.find((entrant) => entrant.id === id);
  if (entrant) return entrant;
  throw new Refusal('not_found', 'This tournament has no entrant with that id.', {
    kind: 'entrant',
  });
}

export function addEntrant(tournament: Tournament, entrant: NewEntrant): Tournament {
  const { entrants, rounds } = tournament;
  checkMayEnter(tournament, entrant);
  const number = (entrants.at(-1)?.number ?? 0) + 1;
  const seed = rounds.length > 0 ? entrants.length + 1 : null;
  return { ...tournament, entrants: [...entrants, { ...entrant, number, seed, withdrawn: false }] };
}

function checkMayEnter(tournament: Tournament, { account }: NewEntrant): void {
  const { settings, entrants } = tournament;
  const { status } = stageOf(tournament);
  if (settings.game.rated && account === null)
    throw Refusal.ofField('account', 'a rated tournament takes accounts only');
  if (account !== null && entrants.some((entrant) => entrant.account === account))
    throw notAllowed('already_entered', `${account} has entered this tournament already.`);
  if (status === 'finished')
    throw notAllowed('tournament_finished', 'This tournament is over, and takes no entrants.');
  if (status === 'playing' && settings.system === 'round_robin')
    throw notAllowed('late_entry', 'A round robin takes no entrants once round 1 is paired.');
  if (entrants.length >= MAX_ENTRANTS) {
    const detail = `A tournament holds up to ${MAX_ENTRANTS} entrants.`;
    throw notAllowed('tournament_full', detail, { limit: MAX_ENTRANTS });
  }
}

export function editEntrant(tournament: Tournament, id: string, edit: EntrantEdit): Tournament {
  return replace(tournament, { ...entrantWithId(tournament, id), ...edit });
}

export function replaceToken(tournament: Tournament, id: string, tokenHash: string): Tournament {
  const entrant = entrantWithId(tournament, id);
  if (entrant.account === null) return replace(tournament, { ...entrant, tokenHash });
  const detail = `This entrant plays with the account ${entrant.account}, and has no token.`;
  throw notAllowed('account_entrant', detail);
}

/** Once round 1 is paired, an entrant stays in the tables, and is only withdrawn. */
export function removeEntrant(tournament: Tournament, id: string): Tournament {
  if (tournament.rounds.length > 0) return editEntrant(tournament, id, { withdrawn: true });
  const removed = entrantWithId(tournament, id);
  return { ...tournament, entrants: tournament.entrants.filter((other) => other !== removed) };
}

const replace = (tournament: Tournament, entrant: Entrant): Tournament => ({
  ...tournament,
  entrants: tournament.entrants.map((other) => (other.id === entrant.id ? entrant : other)),
});
