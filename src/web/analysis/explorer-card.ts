/** What was played from the position on the board, and in which games. */
import { type Exploration, explore, type ExplorerQuery, listExplorerGames } from '../api/analysis';
import { readCatalogue } from '../api/reading';
import type { GameSummary } from '../api/types';
import { button, type Child, html } from '../dom';
import { gameRow } from '../game-row';
import { fillByPages, type ReadPage } from '../paged-list';
import { places } from '../places';
import { t } from '../text/language';
import { describeBoard } from './board-fields';
import { chosenFilters, explorerFilters } from './explorer-filters';
import { LatestAnswer } from './latest-answer';
import { pointsOf, type Position } from './position';
import { resultBar } from './result-bar';
import { type SuggestionBoard, suggestion } from './suggestion';
import { SwitchedCard, type SwitchSetting } from './switched-card';

const SETTLE_MS = 120;
const GAMES_A_PAGE = 10;

/** Like the filters, it lasts until a reload, so that Back from a game finds the list open. */
let showsGames = false;

const remark = (text: string): HTMLElement => html('p', { class: 'quiet' }, text);

/** The stones in an order that a game could have had. Null after a pass, or if the counts do not fit. */
function asMoves(position: Position): string[] | null {
  const [black, white] = [pointsOf(position, 'black'), pointsOf(position, 'white')];
  const hasPass = black.length + white.length < position.stones.length;
  if (hasPass || black.length - white.length !== (position.toMove === 'black' ? 0 : 1)) return null;
  return black.flatMap((point, index) => [point, ...white.slice(index, index + 1)]);
}

/** The game opens on the board at this position, to show how it went on. */
function rowAt(game: GameSummary, shown: number): HTMLElement {
  const href = places.analysis({ ...game, moves: [], shown, gameId: game.id });
  return gameRow(game, { href });
}

export class ExplorerCard {
  readonly element: HTMLElement;
  private readonly card: SwitchedCard;
  private readonly answer: LatestAnswer;
  private position: Position | null = null;

  constructor(
    setting: SwitchSetting,
    private readonly board: SuggestionBoard,
    signal: AbortSignal,
  ) {
    const refresh = (): void => this.refresh();
    this.answer = new LatestAnswer(signal, SETTLE_MS);
    this.card = new SwitchedCard('explorer', t.analysis.explorer.title, setting, refresh);
    this.element = this.card.around(explorerFilters(refresh), this.answer.element);
  }

  show(position: Position): void {
    this.position = position;
    this.refresh();
  }

  private refresh(): void {
    const { position } = this;
    if (!position || !this.card.isOn) return this.answer.say();
    const moves = asMoves(position);
    if (!moves) return this.answer.say(remark(t.analysis.explorer.notCounted));
    const { rules, size } = position;
    const query = { rules, size, moves: moves.join(','), ...chosenFilters() };
    void this.answer.show(async (signal) => {
      const limit = (await readCatalogue(signal)).limits.explorerMoves;
      if (moves.length > limit) return [remark(t.analysis.explorer.tooDeep(limit))];
      const found = await explore(query, signal);
      return [
        ...this.describe(found, position),
        found.games > 0 && (await this.games(query, moves.length, signal)),
      ];
    });
  }

  private describe(found: Exploration, position: Position): Child[] {
    const words = t.analysis.explorer;
    const { openingName, pending, games } = found;
    const rows = found.moves.map((move) =>
      suggestion(
        move.point,
        this.board,
        html('span', {}, words.games(move.games)),
        resultBar(move),
      ),
    );
    return [
      openingName && html('strong', {}, `${openingName.code} ${t.openingName(openingName)}`),
      games === 0
        ? remark(words.none(describeBoard(position)))
        : html(
            'div',
            { class: 'total' },
            html('span', {}, words.total),
            html('span', {}, words.games(games)),
            resultBar(found),
          ),
      rows.length > 0 && html('ul', { class: 'suggestions' }, ...rows),
      pending > 0 &&
        html(
          'div',
          { class: 'spread' },
          html('small', {}, words.pending(pending)),
          button(words.refresh, () => this.refresh(), { class: 'slight' }),
        ),
    ];
  }

  private async games(
    query: ExplorerQuery,
    shown: number,
    signal: AbortSignal,
  ): Promise<HTMLElement> {
    const answer = new LatestAnswer(signal, 0);
    const summary = html('summary', {}, t.analysis.explorer.reached);
    const details = html('details', { open: showsGames }, summary, answer.element);
    const load = (): Promise<void> =>
      answer.show(async (signal) => {
        const list = html('ul', { class: 'games' });
        const read: ReadPage = async (cursor) => {
          const page = await listExplorerGames({ ...query, cursor, limit: GAMES_A_PAGE }, signal);
          return {
            rows: page.games.map((game) => rowAt(game, shown)),
            nextCursor: page.nextCursor,
          };
        };
        return [list, await fillByPages(list, read, t.archive.none)];
      });
    details.addEventListener('toggle', () => {
      if (details.open === showsGames) return;
      showsGames = details.open;
      if (showsGames) void load();
    });
    if (showsGames) await load();
    return details;
  }
}
