/** The engine's best lines for the position on the board. */
import { analyse, type Analysis } from '../api/analysis';
import { isRefusal, Refused } from '../api/request';
import { button, type Child, html } from '../dom';
import { percent } from '../text/describe';
import { t } from '../text/language';
import { LatestAnswer } from './latest-answer';
import { pointsOf, type Position } from './position';
import { type SuggestionBoard, suggestion } from './suggestion';
import { SwitchedCard, type SwitchSetting } from './switched-card';

const LINES = 3;
const QUICK_MS = 700;
const DEEP_MS = 5000;
const SETTLE_MS = 200;

export class EngineCard {
  readonly element: HTMLElement;
  private readonly card: SwitchedCard;
  private readonly answer: LatestAnswer;
  private position: Position | null = null;

  constructor(
    setting: SwitchSetting,
    private readonly board: SuggestionBoard,
    private readonly onBestMove: (point?: string) => void,
    signal: AbortSignal,
  ) {
    this.answer = new LatestAnswer(signal, SETTLE_MS);
    const refresh = (): void => this.search(QUICK_MS);
    this.card = new SwitchedCard('engine', t.analysis.engine.title, setting, refresh);
    this.element = this.card.around(this.answer.element);
  }

  show(position: Position): void {
    this.position = position;
    this.search(QUICK_MS);
  }

  private search(timeMs: number): void {
    const { position } = this;
    this.onBestMove();
    if (!position || !this.card.isOn) return this.answer.say();
    const { rules, size, toMove } = position;
    // A study may hold moves that no game could, so the engine gets the stones and not the line.
    const stones = { black: pointsOf(position, 'black'), white: pointsOf(position, 'white') };
    void this.answer.show(async (signal) => {
      try {
        const question = { rules, size, toMove, ...stones, timeMs, lines: LINES };
        const analysis = await analyse(question, signal);
        signal.throwIfAborted();
        this.onBestMove(analysis.lines[0]?.point);
        return this.describe(analysis, timeMs);
      } catch (error) {
        if (isRefusal(error, 'game_over') || isRefusal(error, 'forbidden_move'))
          return [html('p', { class: 'quiet' }, t.analysis.engine.decided)];
        // A visitor who has declined to give the key would be asked again at every move.
        if (error instanceof Refused && error.problem.kind === 'api_key') this.card.switchOff();
        throw error;
      }
    });
  }

  private describe({ lines, forcedWin, depth }: Analysis, timeMs: number): Child[] {
    const words = t.analysis.engine;
    const rows = lines.map(({ point, winProbability, variation }) =>
      suggestion(
        point,
        this.board,
        html('span', {}, words.chance(percent(winProbability))),
        html('small', { class: 'variation' }, variation.slice(1).join(' ')),
      ),
    );
    const proof =
      forcedWin &&
      html(
        'p',
        {},
        html('strong', {}, t.play.forcedWin(t.colors[forcedWin.color])),
        ' ',
        forcedWin.line.join(' '),
      );
    return [
      proof,
      html('ul', { class: 'suggestions' }, ...rows),
      !forcedWin &&
        html(
          'div',
          { class: 'spread' },
          html('small', {}, words.depth(depth)),
          timeMs < DEEP_MS && button(words.longer, () => this.search(DEEP_MS), { class: 'slight' }),
        ),
    ];
  }
}
