/**
 * An import's fingerprint is a hash of what makes it the same game as another. Fingerprints are
 * stored, so a version's recipe can never change: a new field needs a new version.
 */
import { type Game, seatOf } from '../../game/game';
import { type Info, MAX_NAME_LENGTH } from '../../game/settings';
import type { GameRecord } from '../../records/record';
import { cleanAndTruncate, unlessBlank } from '../../records/settings';
import { COLORS } from '../../rules/color';
import { PASS } from '../../rules/point';
import { digest } from '../secrets';

/** The results and dates that version 1's readers understood. */
const VERSION_1_RESULT =
  /^(?:(?:[bw]|black|white)(?: ?\+|$| w[io]n)|(?:black|white) (?:resign|los[te])|1 ?[-:] ?0$|0 ?[-:] ?1$|(?:[黑白]|[先后後]手)(?:[方棋获獲]|中[盘盤]){0,2}[胜勝]|[01](?:[.,]0+)?$|draw|jigo|(?:1\/2|½|0[.,]5) ?(?:[-:]|$)|(?:和棋?|和局|平局?)$)/i;
const VERSION_1_LIST_RESULT = /^(?:1-0|0-1|1\/2-1\/2)$/;
const VERSION_1_DATE = /\d{4}\s?[-./年]\s?\d\d?\s?[-./月]\s?\d/;

const namesOf = (game: Game): (string | null)[] =>
  COLORS.map((color) => game.players[seatOf(game, color)].name);

const pointsOf = (game: Game): string[] => game.moves.map(({ point }) => point);

/** An account's import is the same only as another of that account's. */
export function fingerprintOf(game: Game, owner?: string): string {
  const { rules, size, info, visibility } = game.settings;
  const { playedAt, event, round, note } = info;
  const play = [rules, size, pointsOf(game), game.result?.winner, game.result?.reason];
  const recipe = ['import 2', play, namesOf(game), playedAt, event, round, note, visibility];
  return digest(JSON.stringify(owner === undefined ? recipe : [...recipe, owner]));
}

/**
 * The fingerprints that version 1 may have given this record. There are several, because its
 * readers kept names as they were written, and understood fewer dates and results. They leave out
 * the event, the round and the note, so a match must also pass `isSameOccasion`.
 */
export function version1Fingerprints(game: Game, record: GameRecord): string[] {
  const { size, info, visibility } = game.settings;
  // It took Gomocup's code 8 for Caro.
  const rules = record.rulesText?.trim() === '8' ? 'caro' : game.settings.rules;
  const namesAsWritten = COLORS.map((color) =>
    cleanAndTruncate(unlessBlank(record.names?.[color]), MAX_NAME_LENGTH),
  );
  const names = record.log ? [namesOf(game)] : [namesOf(game), namesAsWritten];
  const isWholeDate = (info.playedAt ?? '').length >= 'YYYY-MM-DD'.length;
  const wasDateRead = isWholeDate && VERSION_1_DATE.test(record.dateText ?? '');
  const dates = wasDateRead ? [info.playedAt] : [info.playedAt, null];
  const recipes = version1Endings(game, record).flatMap(([moves, ...result]) =>
    names.flatMap((pair) =>
      dates.map((date) =>
        JSON.stringify(['import', rules, size, moves, pair, date, ...result, visibility]),
      ),
    ),
  );
  return [...new Set(recipes)].map(digest);
}

type Ending = [moves: string[], winner: unknown, reason: unknown];

function version1Endings(game: Game, record: GameRecord): Ending[] {
  const moves = pointsOf(game);
  const endings: Ending[] = [[moves, game.result?.winner, game.result?.reason]];
  if (game.result?.reason !== 'recorded') return endings;
  const secondPass = moves.findIndex((move, index) => move === PASS && moves[index - 1] === PASS);
  if (secondPass >= 0) endings.push([moves.slice(0, secondPass + 1), null, 'double_pass']);
  // With no result stated, a forbidden last stone lost the game.
  if (!wasResultRead(game, record))
    endings.push([moves, null, 'unknown'], [moves, 'white', 'forbidden_move']);
  return endings;
}

function wasResultRead(game: Game, { resultText = '', isResultAmongMoves }: GameRecord): boolean {
  const understood = game.settings.source === 'pos' ? VERSION_1_LIST_RESULT : VERSION_1_RESULT;
  return !isResultAmongMoves && understood.test(resultText.trim().replace(/\s+/g, ' '));
}

/** Whether a stored game has the event, the round and the note that this record gives. */
export function isSameOccasion(stored: Info, game: Game, record: GameRecord): boolean {
  const { source, info } = game.settings;
  // Version 1 took a C5 result that it did not know for the event.
  const isResultAsEvent = source === 'c5' && !info.event && stored.event === record.resultText;
  const isSameEvent = stored.event === info.event || isResultAsEvent;
  return isSameEvent && stored.round === info.round && stored.note === info.note;
}
