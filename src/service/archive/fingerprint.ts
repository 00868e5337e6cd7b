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
  /^(?:(?:[bw]|black|white)(?: ?\+|$| w[io]n)|(?:black|white) (?:resign|los[te])|1 ?[-:] ?0$|0 ?[-:] ?1$|(?:[黑白]|[先后後]手)[方棋中盘盤获獲]{0,4}[胜勝]|0$|1$|draw|jigo|(?:1\/2|½|0[.,]5) ?(?:[-:]|$)|(?:和棋?|和局|平局?)$)/i;
const VERSION_1_DATE = /\d{4}\s?[-./年]\s?\d\d?\s?[-./月]\s?\d/;

const namesOf = (game: Game): (string | null)[] =>
  COLORS.map((color) => game.players[seatOf(game, color)].name);

const pointsOf = (game: Game): string[] => game.moves.map(({ point }) => point);

export function fingerprintOf(game: Game): string {
  const { rules, size, info, visibility } = game.settings;
  const { playedAt, event, round, note } = info;
  const play = [rules, size, pointsOf(game), game.result?.winner, game.result?.reason];
  return digest(
    JSON.stringify(['import 2', play, namesOf(game), playedAt, event, round, note, visibility]),
  );
}

/**
 * The fingerprints that version 1 may have given this record. There are several, because its
 * readers kept names as they were written, and understood fewer dates and results. They leave out
 * the event, the round and the note, so a match must also pass `isSameOccasion`.
 */
export function version1Fingerprints(game: Game, record: GameRecord): string[] {
  const { rules, size, info, visibility } = game.settings;
  const namesAsWritten = COLORS.map((color) =>
    cleanAndTruncate(unlessBlank(record.names?.[color]), MAX_NAME_LENGTH),
  );
  const names = record.log ? [namesOf(game)] : [namesOf(game), namesAsWritten];
  const wasDateRead = VERSION_1_DATE.test(record.dateText ?? '');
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

function version1Endings(game: Game, { resultText }: GameRecord): Ending[] {
  const moves = pointsOf(game);
  const endings: Ending[] = [[moves, game.result?.winner, game.result?.reason]];
  if (game.result?.reason !== 'recorded') return endings;
  const secondPass = moves.findIndex((move, index) => move === PASS && moves[index - 1] === PASS);
  if (secondPass >= 0) endings.push([moves.slice(0, secondPass + 1), null, 'double_pass']);
  // A move list's result was read only in some places, and a psq file's never.
  const { source } = game.settings;
  const wasResultRead =
    source !== 'pos' && source !== 'psq' && VERSION_1_RESULT.test(resultText?.trim() ?? '');
  if (!wasResultRead) endings.push([moves, null, 'unknown']);
  return endings;
}

export const isSameOccasion = (one: Info, other: Info): boolean =>
  one.event === other.event && one.round === other.round && one.note === other.note;
