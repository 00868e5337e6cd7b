/** The state of a tournament's screen: the latest from the server, and the round that the visitor looks at. */
import { Arbiter } from '../api/arbiter';
import { forgetTournament } from '../api/tournament-memory';
import {
  type Entrant,
  ownEntrant,
  readRound,
  readState,
  type Round,
  type Tournament,
  type TournamentState,
} from '../api/tournaments';
import type { TournamentEvent } from '../live/messages';
import { report } from '../notices';

/** One of the screen's parts. It is drawn again after each change. */
export interface Panel {
  readonly element: HTMLElement;
  draw(): void;
}

export class LiveTournament {
  isConnected = true;
  isDeleted = false;
  readonly arbiter: Arbiter | null;
  own: Entrant | undefined;
  /** Undefined while the screen keeps to the latest round. */
  chosenRound: number | undefined;
  /** While a pasted list is being entered, a round would leave out the rest of it. */
  isEntering = false;
  /** The results that are on their way to the server, in words, by `round board`. */
  readonly sending = new Map<string, string>();
  private earlierRound: Round | null = null;
  private readsOfRound = 0;
  private names = new Map<string, string>();

  constructor(
    public state: TournamentState,
    readonly signal: AbortSignal,
    readonly onChange: () => void,
  ) {
    this.arbiter = Arbiter.of(state.tournament, signal);
    this.take(state);
  }

  get tournament(): Tournament {
    return this.state.tournament;
  }

  /** The round to show. Null before round 1, and while an earlier one is being read. */
  get round(): Round | null {
    if (this.chosenRound === undefined) return this.state.round;
    return this.earlierRound?.number === this.chosenRound ? this.earlierRound : null;
  }

  /** How many boards of the latest round have no result. */
  get openBoards(): number {
    return this.state.round?.boards.filter(({ result }) => !result).length ?? 0;
  }

  nameOf(entrant: string): string {
    return this.names.get(entrant) ?? '';
  }

  chooseRound(number: number): void {
    this.chosenRound = number >= 1 && number < this.tournament.round ? number : undefined;
    void this.readChosenRound();
    this.onChange();
  }

  hear(event: TournamentEvent): void {
    const wasConnected = this.isConnected;
    this.isConnected = event.type !== 'disconnected';
    if (event.type === 'message') this.take(event);
    if (event.type === 'deleted') {
      this.isDeleted = true;
      forgetTournament(this.tournament.id);
    }
    if (event.type !== 'ping' || !wasConnected) this.onChange();
  }

  /** Makes a change and shows its effect, also when the stream is down or late. */
  async change<Answer>(call: () => Promise<Answer>): Promise<Answer> {
    const before = this.state;
    const answer = await call();
    if (this.state === before) await this.readAgain();
    this.onChange();
    return answer;
  }

  private async readAgain(): Promise<void> {
    // The change was made, so a read that fails is left for the stream to make up.
    const state = await readState(this.tournament.id, this.signal).catch(() => null);
    if (state && state.tournament.version > this.tournament.version) this.take(state);
  }

  private take(state: TournamentState): void {
    this.state = state;
    this.own = ownEntrant(state.tournament);
    this.names = namesOf(state.tournament.entrants);
    if (this.chosenRound && this.chosenRound >= state.tournament.round)
      this.chosenRound = undefined;
    void this.readChosenRound();
  }

  /** The stream has only the latest round, and any change may be a correction to an earlier one. */
  private async readChosenRound(): Promise<void> {
    const read = ++this.readsOfRound;
    if (this.chosenRound === undefined) return;
    const round = await readRound(this.tournament.id, this.chosenRound, this.signal).catch(report);
    if (read !== this.readsOfRound) return;
    if (round) this.earlierRound = round;
    else if (!this.round) this.chosenRound = undefined;
    this.onChange();
  }
}

/** Namesakes are told apart by their seeds. */
function namesOf(entrants: readonly Entrant[]): Map<string, string> {
  const counts = new Map<string, number>();
  for (const { name } of entrants) counts.set(name, (counts.get(name) ?? 0) + 1);
  return new Map(
    entrants.map(({ id, name, seed }) => [id, counts.get(name) === 1 ? name : `${name} #${seed}`]),
  );
}
