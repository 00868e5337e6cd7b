import { once } from 'node:events';
import { request } from 'node:http';
import { text } from 'node:stream/consumers';

/** Row by row. An even width with shifted pairs of rows keeps both colours from five in a line. */
export const ENDLESS_MOVES = Array.from({ length: 26 * 26 }, (_, index) => {
  const row = Math.floor(index / 26);
  const col = (index + (row >> 1)) % 26;
  return `${String.fromCharCode(97 + col)}${row + 1}`;
});

export const pointsOf = (game) => game.moves.map(({ point }) => point);

/** Lighter than `Client`, which checks each answer against the contract. */
async function post(url, body) {
  const [res] = await once(request(url, { method: 'POST' }).end(JSON.stringify(body)), 'response');
  return { status: res.statusCode, headers: res.headers, body: JSON.parse(await text(res)) };
}

/** Clients that each play one game as fast as they can, and remember what was acknowledged. */
export class Crowd {
  private constructor(readonly games) {}

  static async gather(client, size) {
    const games = await Promise.all(
      Array.from({ length: size }, () => client.create({ size: 26 })),
    );
    return new Crowd(games.map(({ id }) => ({ id, acknowledged: 0 })));
  }

  /** Each plays while `goesOn(moves acknowledged so far)`. Gives the refusals and errors that stopped any. */
  async play(url, goesOn) {
    let count = 0;
    const stops = this.games.map(async (game) => {
      while (game.acknowledged < ENDLESS_MOVES.length - 1 && goesOn(count)) {
        const body = { move: ENDLESS_MOVES[game.acknowledged], expectedVersion: game.acknowledged };
        const reply = await post(`${url}/games/${game.id}/moves`, body).catch((error) => error);
        if (reply.status !== 201) return [reply];
        game.acknowledged++;
        count++;
      }
      return [];
    });
    return (await Promise.all(stops)).flat();
  }

  /** Every acknowledged move is there, and at most `unanswered` more. Play then goes on from those. */
  async expectKept(client, { unanswered }) {
    for (const game of this.games) {
      const points = pointsOf(await client.game(game.id));
      expect(points).toEqual(ENDLESS_MOVES.slice(0, points.length));
      expect(points.length).toBeGreaterThanOrEqual(game.acknowledged);
      expect(points.length).toBeLessThanOrEqual(game.acknowledged + unanswered);
      game.acknowledged = points.length;
    }
  }
}
