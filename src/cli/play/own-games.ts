/** The games of the account that is signed in: choosing one, answering a challenge, and withdrawing. */
import { printable } from '../../render/escape';
import { type Game, Refused, type Schemas } from './api';
import type { Account } from './sign-in';
import type { Terminal } from './terminal';

type Summary = Schemas['GameSummary'];

const SEATS = ['player1', 'player2'] as const;
const FINISHED_GAMES_SHOWN = 10;

export class OwnGames {
  constructor(
    private readonly account: Account,
    private readonly terminal: Terminal,
  ) {}

  /** The seat that the account holds or is offered. */
  seatIn({ players }: Summary): Schemas['Seat'] | undefined {
    return SEATS.find((seat) => players[seat].account === this.account.username);
  }

  /** Lists the games, and gives the id of the one that the player chooses, or null to go back. */
  async choose(): Promise<string | null> {
    const { terminal } = this;
    const games = await this.list();
    if (games.length === 0) {
      terminal.say('You have no games.');
      return null;
    }
    const lines = games.map((game, index) => `${index + 1}  ${this.describe(game)}`);
    terminal.say(['', '0  Back', ...lines].join('\n'));
    for (;;) {
      const choice = await terminal.ask('Choose a game: ');
      if (choice === null || choice === '0' || choice === 'quit') return null;
      const game = games.find((_, index) => choice === String(index + 1));
      if (game) return (await this.wantsToOpen(game)) ? game.id : null;
      terminal.say(`Type a number from 0 to ${games.length}.`);
    }
  }

  /**
   * If the game is a challenge to the account, asks for the answer. Gives the game to go on with, or
   * null if the challenge was not taken up.
   */
  async answerChallenge(game: Game): Promise<Game | null> {
    const { terminal } = this;
    const { api } = this.account;
    const seat = this.seatIn(game);
    if (!seat || !game.players[seat].vacant || game.result) return game;
    terminal.say(this.describe(game));
    try {
      for (;;) {
        const answer = await terminal.ask('"accept", "decline" or "later": ');
        if (answer === null || answer === 'later' || answer === 'quit') return null;
        if (answer === 'accept') return await api.join(game.id);
        if (answer === 'decline') {
          await api.send(game.id, { type: 'abort' });
          terminal.say('The challenge is declined.');
          return null;
        }
      }
    } catch (error) {
      // It may have been withdrawn, or have expired, while the player was thinking.
      if (!(error instanceof Refused)) throw error;
      terminal.say(error.message);
      return null;
    }
  }

  /** Once chosen, a game gives no prompt until it starts, so this is the only chance to withdraw it. */
  private async wantsToOpen(game: Summary): Promise<boolean> {
    const { terminal } = this;
    const seat = this.seatIn(game);
    if (game.status !== 'waiting' || !seat || game.players[seat].vacant) return true;
    for (;;) {
      const answer = await terminal.ask('"wait", "withdraw" or "later": ');
      if (answer === null || answer === 'later' || answer === 'quit') return false;
      if (answer === 'wait') return true;
      if (answer === 'withdraw') break;
    }
    try {
      // The version keeps this from aborting a game that has started since it was listed.
      await this.account.api.send(game.id, { type: 'abort', expectedVersion: game.version });
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      terminal.say('The game could not be withdrawn. It may have started or ended.');
      return true;
    }
    terminal.say('The game is withdrawn.');
    return false;
  }

  /** All unfinished games, and then the newest finished ones. */
  private async list(): Promise<Summary[]> {
    const { api } = this.account;
    const games: Summary[] = [];
    for (const status of ['waiting', 'playing'] as const) {
      let cursor: string | undefined;
      do {
        const page = await api.ownGames({ status, cursor });
        games.push(...page.games);
        cursor = page.nextCursor ?? undefined;
      } while (cursor);
    }
    games.push(...(await api.ownGames({ status: 'finished', limit: FINISHED_GAMES_SHOWN })).games);
    // A game that starts or ends between two requests is in both answers.
    return [...new Map(games.map((game) => [game.id, game])).values()];
  }

  private describe(game: Summary): string {
    const seat = this.seatIn(game) ?? 'player1';
    const { rules, size, opening, clock, rated, players } = game;
    const settings = [
      `${rules} ${size}x${size}`,
      opening !== 'free' && opening,
      clock && describeClock(clock),
      rated && 'rated',
    ];
    const opponent = nameOf(players[seat === 'player1' ? 'player2' : 'player1']);
    // The opponent's name comes last, so that no name can pass for one of the facts.
    return printable(
      `${stateOf(game, seat)}: ${settings.filter(Boolean).join(', ')}, as ${players[seat].color} against ${opponent}`,
    );
  }
}

function stateOf({ status, result, turn, players }: Summary, seat: Schemas['Seat']): string {
  if (result?.player) return result.player === seat ? 'Won' : 'Lost';
  if (result?.manner === 'forfeit') return 'Lost';
  if (result) return result.reason === 'aborted' ? 'Aborted' : 'Drawn';
  if (status === 'waiting') return players[seat].vacant ? 'Challenge' : 'Waiting';
  return turn?.player === seat ? 'Your turn' : 'Their turn';
}

function nameOf({ account, computer, name, vacant }: Summary['players']['player1']): string {
  if (account) return account;
  if (computer) return 'the computer';
  return name ? `the guest ${name}` : vacant ? 'whoever joins' : 'a guest';
}

function describeClock({ initialMs, incrementMs, perMoveMs }: NonNullable<Game['clock']>): string {
  const parts = [
    initialMs && duration(initialMs),
    incrementMs && `+ ${duration(incrementMs)}`,
    perMoveMs && `(at most ${duration(perMoveMs)} a move)`,
  ];
  return parts.filter(Boolean).join(' ');
}

function duration(ms: number): string {
  if (ms % 3_600_000 === 0) return `${ms / 3_600_000} h`;
  return ms % 60_000 === 0 ? `${ms / 60_000} min` : `${ms / 1000} s`;
}
