/** Checking a new tournament's settings, and changing them later. */
import { notAllowed, Refusal } from '../errors/refusal';
import { bySeat } from '../game/seat';
import { ANONYMOUS, BASE_SETTINGS, checkSettings } from '../game/settings';
import type { System } from '../pairing/results';
import { DEFAULT_TIE_BREAKS } from '../pairing/tie-breaks';
import {
  type GameFormat,
  restartWait,
  stageOf,
  type Tournament,
  type TournamentSettings,
} from './tournament';

export const DEFAULT_SWISS_ROUNDS = 5;
export const DEFAULT_FIRST_MOVE_MS = 10 * 60 * 1000;

type BySystem = 'rounds' | 'cycles' | 'tieBreaks';

export type WantedSettings = Omit<TournamentSettings, BySystem> &
  Partial<Pick<TournamentSettings, BySystem>>;

export type SettingsEdit = Partial<
  Pick<TournamentSettings, 'name' | 'entry' | 'tieBreaks' | 'nextRoundAfterMs'> & { rounds: number }
>;

/** Fills in the defaults that depend on other fields, and refuses fields that do not go together. */
export function completeSettings(wanted: WantedSettings): TournamentSettings {
  const { system, game } = wanted;
  const { clock } = game;
  const isSwiss = system === 'swiss';
  checkRounds(system, wanted.rounds);
  if (isSwiss && wanted.cycles) throw Refusal.ofField('cycles', 'only a round robin has cycles');
  if (game.rated && wanted.venue === 'board')
    throw Refusal.ofField('game.rated', 'a rated tournament needs the venue online');
  checkGameFormat(game);
  return {
    ...wanted,
    rounds: isSwiss ? (wanted.rounds ?? DEFAULT_SWISS_ROUNDS) : null,
    cycles: isSwiss ? null : (wanted.cycles ?? 1),
    tieBreaks: wanted.tieBreaks ?? DEFAULT_TIE_BREAKS[system],
    // Without this limit, a player who never comes would hold up the round.
    game: {
      ...game,
      clock: clock && { ...clock, firstMoveMs: clock.firstMoveMs ?? DEFAULT_FIRST_MOVE_MS },
    },
  };
}

export function editSettings(tournament: Tournament, edit: SettingsEdit, now: number): Tournament {
  const { rounds, nextRoundAfterMs } = edit;
  const paired = tournament.rounds.length;
  checkRounds(tournament.settings.system, rounds);
  if (rounds !== undefined && rounds < paired) {
    const detail = `Round ${paired} is paired already, so rounds cannot be ${rounds}.`;
    throw notAllowed('rounds_paired', detail, { count: paired });
  }
  const edited = { ...tournament, settings: { ...tournament.settings, ...edit } };
  // A change of `rounds` leaves the wait alone, unless it ends the tournament or reopens it.
  const endsOrReopens = stageOf(edited).status !== stageOf(tournament).status;
  return nextRoundAfterMs !== undefined || endsOrReopens ? restartWait(edited, now) : edited;
}

function checkRounds(system: System, rounds: number | null | undefined): void {
  if (system === 'round_robin' && rounds)
    throw Refusal.ofField('rounds', "a round robin's rounds follow from its entrants and cycles");
}

/** The format is checked as a game between two accounts, so that pairing a round cannot fail on it. */
function checkGameFormat(format: GameFormat): void {
  const players = bySeat((account) => ({ ...ANONYMOUS, account }));
  const checked = checkSettings({ ...BASE_SETTINGS, ...format, access: 'tokens', players });
  if (!(checked instanceof Refusal)) return;
  const [{ path, message }] = checked.facts.errors ?? [];
  throw Refusal.ofField(`game.${path}`, message);
}
