/**
 * Turns a parsed record into a finished game, checking it with the same `decide` function as live
 * play.
 */
import { newGame } from '../game/game';
import { orRefusal, Refusal } from '../errors/refusal';
import type { Settings } from '../game/settings';
import { saysSomething } from './metadata';
import { RecordReplay, type JudgedRecord } from './replay';
import type { Format, GameRecord, Hints, Warning } from './record';
import { settingsOf } from './settings';

/** What the importer supplies for the new game, as opposed to what the file says. */
export interface ImportContext {
  readonly id: string;
  readonly now: number;
  readonly source: Format;
  readonly visibility: Settings['visibility'];
}

export function judgeRecord(
  record: GameRecord,
  hints: Hints,
  context: ImportContext,
): JudgedRecord | Refusal {
  const attempt = (opening: Settings['opening'], warnings: Warning[]): JudgedRecord | Refusal =>
    orRefusal(() => {
      const start = newGame(context.id, settingsOf(record, hints, opening, context), context.now);
      return new RecordReplay(record, start, warnings).run();
    });
  const assumed: Warning[] = (record.rules ?? hints.rules) ? [] : ['rules_assumed'];
  assumed.push(...(record.warnings ?? []));
  if (!record.result && saysSomething(record.resultText)) assumed.push('result_not_understood');
  if (!record.info?.playedAt && saysSomething(record.dateText)) assumed.push('date_not_understood');
  if (!record.openingDetails) return attempt('free', assumed);
  const rebuilt = record.openingDetails.opening && attempt(record.openingDetails.opening, assumed);
  return rebuilt && !(rebuilt instanceof Refusal)
    ? rebuilt
    : attempt('free', [...assumed, 'opening_not_rebuilt']);
}
