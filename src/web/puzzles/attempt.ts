/** A visitor's try at a puzzle. The server judges each move and makes the replies. */
import { sendAttempt } from '../api/puzzles';
import type { Puzzle, PuzzleVerdict } from '../api/types';
import type { Scene } from '../board/scene';
import { clearNotices, report } from '../notices';
import { alternate, Line } from '../review/line';

export class Attempt {
  status: PuzzleVerdict['status'] = 'continue';
  /** The moves that kept the win, with their replies. */
  played: string[] = [];
  wrongMove: string | null = null;
  /** Set while the solution is on the board, where it follows `played`. */
  shownSolution: Line | null = null;
  /** The line that is on its way to the server. */
  sending: readonly string[] | null = null;
  private solution: readonly string[] = [];
  private solutionAfter = 0;

  constructor(
    readonly puzzle: Puzzle,
    private readonly signal: AbortSignal,
    private readonly onChange: () => void,
  ) {}

  async play(point: string): Promise<void> {
    const verdict = await this.send([...this.played, point]);
    if (verdict?.status === 'failed') this.wrongMove = point;
    else if (verdict) this.played.push(point, ...(verdict.reply ? [verdict.reply] : []));
    this.onChange();
  }

  async giveUp(): Promise<void> {
    if (await this.send([])) this.showSolution();
    else this.onChange();
  }

  showSolution(): void {
    this.played = this.played.slice(0, this.solutionAfter);
    this.shownSolution = new Line(this.solution, this.puzzle.toMove, this.signal, this.onChange);
    this.onChange();
  }

  /** Goes on from before the wrong move. */
  takeBack(): void {
    this.shownSolution?.stop();
    this.shownSolution = this.wrongMove = null;
    this.status = 'continue';
    this.onChange();
  }

  restart(): void {
    this.played = [];
    this.takeBack();
  }

  get scene(): Scene {
    const { puzzle, played, wrongMove, shownSolution, sending } = this;
    const color = puzzle.toMove;
    const stones = [...alternate(puzzle.moves, 'black'), ...alternate(played, color)];
    if (shownSolution) return { stones: [...stones, ...shownSolution.stones] };
    const lastMove = stones.at(-1)?.point;
    if (wrongMove) return { stones: [...stones, { point: wrongMove, color, label: '?' }] };
    return {
      stones,
      lastMove,
      ghosts: alternate(sending?.slice(-1) ?? [], color),
      colorToPlace: this.status === 'continue' && !sending ? color : undefined,
    };
  }

  /** Gives nothing if the server refused the move or did not answer, which costs no try. */
  private async send(moves: string[]): Promise<PuzzleVerdict | void> {
    clearNotices();
    this.sending = moves;
    this.onChange();
    const verdict = await sendAttempt(this.puzzle.id, moves, this.signal).catch(report);
    this.sending = null;
    if (!verdict) return;
    this.status = verdict.status;
    this.solution = verdict.solution ?? [];
    this.solutionAfter = verdict.solutionAfter ?? 0;
    return verdict;
  }
}
