/** One game at the terminal, from its present position to its end. */
import { type Api, type Game, Refused, type Schemas } from './api';
import type { Terminal } from './terminal';
import { HELP, parseTyped, promptFor, textOf, type Typed } from './typed-input';

export type Tokens = Partial<Record<Schemas['Seat'], string>>;

const STONES = { black: 'Black (X)', white: 'White (O)' };

export class TerminalGame {
  constructor(
    private readonly api: Api,
    private readonly terminal: Terminal,
    private game: Game,
    private readonly tokens: Tokens,
    /** The seat of the account that is signed in. */
    private readonly ownSeat?: Schemas['Seat'],
  ) {}

  /** Plays until the game ends and returns true, or returns false if the player quits first. */
  async play(): Promise<boolean> {
    const { api, terminal } = this;
    terminal.say(`Game ${this.game.id}\n${HELP}`);
    for (let shown = -1; ;) {
      const { id, version, status, turn, pending } = this.game;
      if (version !== shown) {
        terminal.say(`\n${await api.board(id)}`);
        if (pending.draw) terminal.say(`${pending.draw} offers a draw.`);
        if (pending.undo) terminal.say(`${pending.undo} asks for a takeback.`);
        shown = version;
      }
      if (status === 'finished') {
        await this.showRating();
        return true;
      }
      if (!turn || !this.isOurs(turn.player)) this.game = await api.game(id, version);
      else if (!(await this.takeTurn(turn))) return false;
    }
  }

  private isOurs(seat: Schemas['Seat']): boolean {
    const { players, access } = this.game;
    if (players[seat].computer) return false;
    return access === 'open' || seat in this.tokens || seat === this.ownSeat;
  }

  private async showRating(): Promise<void> {
    const { id, rated } = this.game;
    const change = rated && this.ownSeat && (await this.api.ratings(id))[this.ownSeat];
    if (change) this.terminal.say(`Your rating went from ${change.before} to ${change.after}.`);
  }

  private async takeTurn(turn: Schemas['Turn']): Promise<boolean> {
    const { api, terminal, game } = this;
    if (game.clock?.deadline)
      terminal.say(`Move before ${new Date(game.clock.deadline).toLocaleString()}.`);
    const text = await terminal.ask(
      `${STONES[game.players[turn.player].color]}, ${promptFor(turn)}: `,
    );
    if (text === null || text === 'quit') return false;
    try {
      if (text === 'help') {
        terminal.say(HELP);
      } else if (text === 'hint') {
        terminal.say(`Try ${textOf((await api.hint(game.id)).advice)}.`);
      } else {
        await this.send(parseTyped(text, turn, game.pending), turn);
      }
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      terminal.say(error.message);
      this.game = await api.game(game.id);
    }
    return true;
  }

  private async send(typed: Typed, turn: Schemas['Turn']): Promise<void> {
    const { id, version, pending } = this.game;
    const type = 'type' in typed ? typed.type : 'move';
    const other = turn.player === 'player1' ? 'player2' : 'player1';
    // When two people share a keyboard, the answer to a draw offer or a takeback request is typed
    // at the proposer's prompt, so it must be sent on behalf of the other seat.
    const isOthersAnswer =
      /^(accept|decline)_/.test(type) &&
      (pending.undo ?? pending.draw) === turn.player &&
      this.isOurs(other);
    const player = isOthersAnswer ? other : turn.player;
    const body = { ...typed, player, expectedVersion: version };
    this.game = await this.api.send(id, body, this.tokens[player]);
    if (type === 'offer_draw' && !this.game.result && !this.game.pending.draw)
      this.terminal.say('The draw is declined.');
  }
}
