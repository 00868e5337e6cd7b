import type { Game } from '../game/game';
import { Refusal } from '../errors/refusal';
import { judgeRecord } from './judge';
import { bytesOf, CODECS, noGameFound, readRecords } from './read';
import type { Annotations, ExportFormat } from './record';
import { statedResultOf } from './metadata';

export interface Exported {
  readonly text: string;
  readonly mediaType: string;
  readonly fileName: string;
}

/**
 * Exports a game. A format may omit details but must not describe a different game, so the text is
 * read back and compared with the original.
 */
export function writeRecord(game: Game, format: ExportFormat, annotations?: Annotations): Exported {
  const { extension, mediaType } = CODECS[format];
  const text = CODECS[format].write(game, annotations);
  const fault = format === 'json' ? null : roundTripProblem(game, text, format);
  if (fault)
    throw new Refusal(
      'unrepresentable',
      `As ${format}, this game would ${fault}. Use ${format === 'sgf' ? 'json' : 'sgf or json'}.`,
      { kind: 'misread', format },
    );
  return { text, mediaType, fileName: `gomoku-${game.id}.${extension}` };
}

function roundTripProblem(game: Game, text: string, format: ExportFormat): string | null {
  if (text.trim() === '') return 'be an empty file';
  const { rules, size, visibility } = game.settings;
  const records = [
    ...readRecords(bytesOf(Buffer.from(text)), { format, encoding: 'utf-8' }).entries(),
  ];
  const record = records.find((entry) => entry !== null) ?? noGameFound();
  const copy =
    record instanceof Refusal
      ? record
      : judgeRecord(record, { rules }, { id: game.id, now: 0, source: format, visibility });
  if (copy instanceof Refusal) return `not read back (${copy.message})`;
  if (copy.game.settings.size !== size)
    return `be read on a board of size ${copy.game.settings.size}, not ${size}`;
  if (pointsOf(copy.game) !== pointsOf(game)) return 'be read with other moves';
  const result = statedResultOf(copy.game);
  return result !== null && result !== statedResultOf(game) ? 'be read with another result' : null;
}

const pointsOf = ({ moves }: Game): string => moves.map(({ point }) => point).join();
