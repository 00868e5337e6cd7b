/** A visitor's try at a puzzle. The server judges each move and makes the replies. */
import { type JudgedPosition, judgePosition } from '../api/analysis';
import { sendAttempt } from '../api/puzzles';
import type { Puzzle, PuzzleVerdict } from '../api/types';
import type { Scene } from '../board/scene';
import { clearNotices, report } from '../notices';
import { alternate, Line } from '../review/line';

export class Attempt {
  status: PuzzleVerdict['status'] = 'continue';
  /** The moves that kept the win, with their replies. */
  played: readonly string[] = [];
  wrongMove: string | null = null;
  /** Set while the solution is on the board, where it follows `played`. */
  shownSolution: Line | null = null;
  /** The line that is on its way to the server. */
  sending: readonly string[] | null = null;
  /** The referee's view of the position after `played`, once it has come. */
  private position: JudgedPosition | null = null;
  private solution: readonly string[] = [];
  private solutionAfter = 0;

  constructor(
    readonly puzzle: Puzzle,
    private readonly signal: AbortSignal,
    private readonly onChange: () => void,
  ) {
    this.setPlayed([]);
  }

  async play(point: string): Promise<void> {
    const verdict = await this.send([...this.played, point]);
    if (verdict?.status === 'failed') this.wrongMove = point;
    else if (verdict)
      this.setPlayed([...this.played, point, ...(verdict.reply ? [verdict.reply] : [])]);
    this.onChange();
  }

  async giveUp(): Promise<void> {
    if (await this.send([])) this.showSolution();
    else this.onChange();
  }

  showSolution(): void {
    this.setPlayed(this.played.slice(0, this.solutionAfter));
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
    this.setPlayed([]);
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
      forbidden: this.position?.forbidden ?? [],
      winningLine: this.position?.result?.line,
      ghosts: alternate(sending?.slice(-1) ?? [], color),
      colorToPlace: this.status === 'continue' && !sending ? color : undefined,
    };
  }

  /** The puzzle can be solved without the referee's marks, so their failure is not reported. */
  private setPlayed(played: readonly string[]): void {
    this.played = played;
    this.position = null;
    judgePosition(this.puzzle, [...this.puzzle.moves, ...played], this.signal).then(
      (position) => {
        if (this.played !== played) return;
        this.position = position;
        if (position.forbidden?.length || position.result) this.onChange();
      },
      () => {},
    );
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
