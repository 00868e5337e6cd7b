import { ANONYMOUS, BASE_SETTINGS } from '../../../src/game/settings';
import { parseHeader, parseSummary } from '../../../src/store/games/rows';

const rowWith = (settings, standing = {}) => ({
  id: 'id',
  format: 1,
  createdAt: 0n,
  settings: JSON.stringify(settings),
  standing: JSON.stringify(standing),
});

const OLD_PLAYERS = { player1: { name: 'Mei' }, player2: {} };

test('settings that lack a field, at any level, get its default', () => {
  const row = rowWith({ players: OLD_PLAYERS, info: { note: 'kept' }, clock: { initialMs: 5 } });
  expect(parseHeader(row).settings).toStrictEqual({
    ...BASE_SETTINGS,
    players: { player1: { ...ANONYMOUS, name: 'Mei' }, player2: ANONYMOUS },
    info: { ...BASE_SETTINGS.info, note: 'kept' },
    clock: { initialMs: 5, incrementMs: 0, perMoveMs: null, firstMoveMs: null },
  });
});

test("a list's summary gets them too", () => {
  const clock = { remainingMs: null, running: null, runningSince: null };
  expect(
    parseSummary(rowWith({ clock: { perMoveMs: 5 } }, { players: OLD_PLAYERS, clock })),
  ).toMatchObject({
    players: { player1: { ...ANONYMOUS, name: 'Mei' }, player2: ANONYMOUS },
    clock: { initialMs: null, incrementMs: 0, perMoveMs: 5, firstMoveMs: null, deadline: null },
  });
});
