import { moveIntent } from '../../src/game/commands';
import { decide } from '../../src/game/decide';
import { evolve } from '../../src/game/evolve';
import { newGame } from '../../src/game/game';
import { orThrow, Refusal } from '../../src/errors/refusal';
import { ANONYMOUS, BASE_SETTINGS } from '../../src/game/settings';
import { turnOf } from '../../src/game/turn';
import { viewGame } from '../../src/game/view';

export const VACANT = { ...ANONYMOUS, vacant: true };
export const COMPUTER = { ...ANONYMOUS, computer: { level: 4, timeMs: 1000, engine: null } };

export const by = (player, type, fields = {}) => ({ type, player, ...fields });
export const move = (point, fields = {}) => ({ ...moveIntent(point), ...fields });
export const choose = (color) => ({ type: 'choose_color', color });
export const declare = (count) => ({ type: 'declare', count });
export const offer = (points) => ({ type: 'offer', points: points.split(' ') });
export const select = (point) => ({ type: 'select', point });

const commandsOf = (steps) =>
  steps.flatMap((step) => (typeof step === 'string' ? step.split(' ').map((p) => move(p)) : step));

/** A command comes from the seat on turn, and takes no time, unless it has a `player` or an `at`. */
function attempt(game, { at = game.updatedAt, ...command }, leniency = {}) {
  return decide(game, { player: turnOf(game).player, ...command }, at, leniency);
}

/** A game created at time 0, after some steps: commands, or moves such as `'h8 h9 pass'`. */
export const given = (settings, ...steps) =>
  scenario(newGame('id', { ...BASE_SETTINGS, ...settings }, 0)).and(...steps);

function scenario(game) {
  return {
    game,
    view: () => viewGame(game),
    and: (...steps) =>
      scenario(
        commandsOf(steps).reduce(
          (state, command) => evolve(state, orThrow(attempt(state, command))),
          game,
        ),
      ),
    when(step, leniency = {}) {
      const outcome = attempt(game, commandsOf([step])[0], leniency);
      return {
        thenEvent: (event) => expect(orThrow(outcome)).toMatchObject(event),
        thenGame: (view) => expect(viewGame(evolve(game, orThrow(outcome)))).toMatchObject(view),
        thenRefused(code, detail = '', facts = {}) {
          expect(outcome).toBeInstanceOf(Refusal);
          expect({ code: outcome.code, detail: outcome.message, ...outcome.facts }).toMatchObject({
            code,
            detail: expect.stringContaining(detail),
            ...facts,
          });
        },
      };
    },
  };
}
