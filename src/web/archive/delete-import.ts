/** An account's import as a line of a list, with a button that deletes it. */
import { deleteImport } from '../api/accounts';
import { type GameSummary, SEATS } from '../api/types';
import { button } from '../dom';
import { gameRow } from '../game-row';
import { confirm, notify, report } from '../notices';
import { nameInSentence, namesWithoutColors } from '../text/describe';
import { isolate } from '../text/isolate';
import { t } from '../text/language';
import { forgetImport } from './import-log';
import { announceChange } from './import-queue';

export function deletableRow(game: GameSummary, signal: AbortSignal): HTMLElement {
  const row = gameRow(game);
  const players = (
    namesWithoutColors(game).length > 0
      ? namesWithoutColors(game).map(isolate)
      : SEATS.map((seat) => nameInSentence(game, seat))
  ).join(' – ');

  async function askAndDelete(): Promise<void> {
    if (!(await confirm(t.search.deleteQuestion(players), t.search.delete, signal))) return;
    await deleteImport(game.id);
    row.remove();
    notify(t.search.deleted);
    await forgetImport(game.id);
    announceChange();
  }

  row.className = 'deletable';
  row.append(
    button(t.search.delete, () => askAndDelete().catch(report), {
      id: `delete-${game.id}`,
      class: 'danger',
    }),
  );
  return row;
}
