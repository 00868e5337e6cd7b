/**
 * Turns the rows that any release stored into this release's values. A row holds only what differs
 * from the defaults, and an old row lacks the fields that were added later. So the defaults are
 * filled in here, in nested objects too.
 */
import { newClock } from '../../game/clock';
import { bySeat, type BySeat } from '../../game/seat';
import { ANONYMOUS, BASE_SETTINGS, type Player, type Settings } from '../../game/settings';
import type { StateSummary } from '../../game/view';

/** The version of the rows that this release writes. */
export const FORMAT = 1;

export function checkFormat({ format }: { format: number }): void {
  if (format > FORMAT) throw new Error(`A row has format ${format}, from a newer gomoku-server.`);
}

/**
 * The values of the fields that a stored summary leaves out. Stored rows depend on them, so they
 * can never change.
 */
export const defaultSummary = ({ players }: Settings): StateSummary => ({
  status: 'finished',
  version: 0,
  moveCount: 0,
  players,
  black: 'player1',
  turn: null,
  allowedActions: { player1: [], player2: [] },
  openingName: null,
  pending: { draw: null, undo: null },
  clock: null,
  result: null,
  updatedAt: 0,
});

const NO_CLOCK = { initialMs: null, incrementMs: 0, perMoveMs: null, firstMoveMs: null };

const upgradePlayers = (players: BySeat<Player>): BySeat<Player> =>
  bySeat((seat) => ({ ...ANONYMOUS, ...players[seat] }));

export function upgradeSettings(stored: Partial<Settings>): Settings {
  const settings = { ...BASE_SETTINGS, ...stored };
  return {
    ...settings,
    players: upgradePlayers(settings.players),
    info: { ...BASE_SETTINGS.info, ...settings.info },
    clock: settings.clock && { ...NO_CLOCK, ...settings.clock },
  };
}

/** Null if only a replay of the game can supply what is missing. */
export function upgradeSummary(
  stored: Partial<StateSummary>,
  settings: Settings,
): StateSummary | null {
  const summary = { ...defaultSummary(settings), ...stored };
  if (summary.status !== 'finished' && !stored.allowedActions) return null;
  return {
    ...summary,
    players: upgradePlayers(summary.players),
    clock: summary.clock && { ...newClock(settings.clock ?? NO_CLOCK), ...summary.clock },
  };
}
