/** The moves on the analysis board. The server judges each before it joins the line. */
import { type BoardSettings, type JudgedPosition, judgePosition } from '../api/analysis';
import { isRefusal, Refused } from '../api/request';
import { notify } from '../notices';
import { t } from '../text/language';
import { describeProblem } from '../text/problems';

export class Line {
  moves: readonly string[] = [];
  /** How many of them are on the board. */
  shown = 0;
  private readonly judged = new Map<string, JudgedPosition>();

  constructor(
    readonly settings: BoardSettings,
    private readonly signal: AbortSignal,
  ) {}

  get played(): readonly string[] {
    return this.moves.slice(0, this.shown);
  }

  /** Undefined until `judge` has been asked about the position on the board. */
  get judgement(): JudgedPosition | undefined {
    return this.judged.get(this.played.join());
  }

  async judge(moves: readonly string[]): Promise<void> {
    const key = moves.join();
    if (!this.judged.has(key))
      this.judged.set(key, await judgePosition(this.settings, moves, this.signal));
  }

  /** Takes the moves up to the first that cannot be played, and says why it stopped there. */
  async load(moves: readonly string[], shown: number): Promise<void> {
    try {
      await this.judge(moves);
      this.moves = moves;
    } catch (error) {
      if (!(error instanceof Refused) || !error.problem.moveNumber) throw error;
      const { moveNumber } = error.problem;
      this.moves = moves.slice(0, moveNumber - 1);
      const reason = isRefusal(error, 'game_over')
        ? t.analysis.endedEarlier
        : describeProblem(error.problem);
      notify(t.analysis.cut(moveNumber), reason);
    }
    this.goTo(shown);
  }

  goTo(shown: number): void {
    this.shown = Math.max(0, Math.min(shown, this.moves.length));
  }

  /** A move other than the line's next one replaces the rest of the line. */
  async play(point: string): Promise<void> {
    if (this.moves[this.shown] !== point) {
      const moves = [...this.played, point];
      await this.judge(moves);
      this.moves = moves;
    }
    this.shown++;
  }
}
