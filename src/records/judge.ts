/** From a record to a finished game, through the same `decide` as live play. */
import { newGame } from '../game/game';
import { orRefusal, Refusal } from '../errors/refusal';
import type { Settings } from '../game/settings';
import { Hearing, type Judged } from './hearing';
import type { Format, GameRecord, Hints, Warning } from './record';
import { settingsOf } from './settings';

export interface Arrival {
  readonly id: string;
  readonly now: number;
  readonly source: Format;
  readonly visibility: Settings['visibility'];
}

export function judgeRecord(record: GameRecord, hints: Hints, arrival: Arrival): Judged | Refusal {
  const attempt = (opening: Settings['opening'], warnings: Warning[]): Judged | Refusal =>
    orRefusal(() => {
      const start = newGame(arrival.id, settingsOf(record, hints, opening, arrival), arrival.now);
      return new Hearing(record, start, warnings).run();
    });
  const assumed: Warning[] = (record.rules ?? hints.rules) ? [] : ['rules_assumed'];
  if (!record.clues) return attempt('free', assumed);
  const rebuilt = record.clues.opening && attempt(record.clues.opening, assumed);
  return rebuilt && !(rebuilt instanceof Refusal)
    ? rebuilt
    : attempt('free', [...assumed, 'opening_not_rebuilt']);
}
