/** SGF, in which `aa` is the top left. */
import type { Game } from '../../game/game';
import { type Color, colorAfter } from '../../rules/color';
import { columnLetter, PASS, type Point } from '../../rules/point';
import { MAX_MOVES, STANDARD_SIZE } from '../../rules/rule-set';
import {
  entryOf,
  excerpt,
  type ExportCodec,
  type GameRecord,
  notAMove,
  quote,
  unreadable,
  withoutControls,
} from '../record';
import {
  nameOf,
  parseDate,
  parseOpening,
  parseResult,
  parseRules,
  statedResultOf,
  titleOfRules,
} from '../metadata';
import { mainLines, type Node } from './sgf-syntax';

/** Gomoku is 4, but real files also say 1 (Go) and 5. */
const GAME_TYPES = ['1', '4', '5'];
const LARGEST_WITH_TT_PASS = 19;
/** The properties that are read. The scanner keeps no others. */
const PROPERTIES = new Set('B W AB AW AE GM SZ RU RE PB PW EV RO DT GC'.split(' '));

export const sgf: ExportCodec = {
  signature: /\(\s{0,99};[\s;]{0,99}([a-z]{1,30}\s{0,9}\[|\()/i,
  extension: 'sgf',
  mediaType: 'application/x-go-sgf',
  *read(text, { size }) {
    for (const nodes of mainLines(text, PROPERTIES))
      yield Array.isArray(nodes) ? entryOf(() => parseGame(nodes, size)) : nodes;
  },
  write,
};

function parseGame(nodes: readonly Node[], givenSize = STANDARD_SIZE): GameRecord {
  const text = (name: string): string => nodes.find((node) => node.has(name))?.get(name)?.[0] ?? '';
  if (text('GM').trim() !== '' && !GAME_TYPES.includes(text('GM').trim()))
    throw unreadable('other_game', `GM ${quote(text('GM'))} is not Gomoku, which is GM[4].`);
  const size = text('SZ').trim() === '' ? givenSize : parseSize(text('SZ'));
  const opening = parseOpening(text('RU'));
  return {
    rules: parseRules(text('RU')),
    size,
    moves: parseMainLine(nodes, size),
    result: parseResult(text('RE')),
    names: { black: text('PB'), white: text('PW') },
    info: {
      event: text('EV'),
      round: text('RO'),
      playedAt: parseDate(text('DT')),
      note: text('GC'),
    },
    // SGF has no place for swaps or offers.
    openingDetails:
      opening === 'free'
        ? undefined
        : {
            opening: opening?.endsWith('pro') ? opening : null,
            swaps: [],
            otherFifths: [],
            placesTwo: false,
          },
  };
}

function parseSize(text: string): number {
  const match = /^(\d{1,3})(\s*[:x*]\s*\1)?$/.exec(text.trim());
  if (!match)
    throw unreadable('unsupported_size', `SZ ${quote(text)} is not the size of a square board.`, {
      text: excerpt(text),
    });
  return Number(match[1]);
}

function parseMainLine(nodes: readonly Node[], size: number): (string | Point)[] {
  const moves: (string | Point)[] = [];
  function play(color: Color, value: string): void {
    const number = moves.length + 1;
    if (color !== colorAfter(moves.length))
      throw unreadable(
        'wrong_color',
        `Move ${number} is ${color}'s, but it is ${colorAfter(moves.length)}'s turn.`,
        { moveNumber: number, color: colorAfter(moves.length) },
      );
    if (number > MAX_MOVES)
      throw unreadable('too_long', 'It has more moves than any game.', { limit: MAX_MOVES });
    const letters = value.replace(/\s/g, '').toLowerCase();
    if (letters === '' || letters === PASS || (letters === 'tt' && size <= LARGEST_WITH_TT_PASS))
      moves.push(PASS);
    else if (/^[a-z]{2}$/.test(letters))
      moves.push({ row: letters.charCodeAt(1) - 96, col: letters.charCodeAt(0) - 96 });
    else throw notAMove(number, value, 'is not an SGF point such as hh');
  }

  for (const node of nodes) {
    const [black, white, erased] = ['AB', 'AW', 'AE'].map(
      (name) => node.get(name)?.filter((value) => value.trim() !== '') ?? [],
    );
    const lead = black.length - white.length;
    const isSequence = moves.length === 0 && (lead === 0 || lead === 1) && erased.length === 0;
    if (black.length + white.length + erased.length > 0 && !isSequence) {
      throw unreadable(
        'setup_stones',
        `Its setup stones (${black.length} AB, ${white.length} AW, ${erased.length} AE) are no sequence of moves from an empty board.`,
      );
    }
    black.forEach((value, index) => {
      play('black', value);
      if (index < white.length) play('white', white[index]);
    });
    for (const [name, values] of node) {
      if (name === 'B' || name === 'W')
        for (const value of values) play(name === 'B' ? 'black' : 'white', value);
    }
  }
  return moves;
}

function write(game: Game): string {
  const { rules, size, info } = game.settings;
  const stated = statedResultOf(game);
  const manner =
    { resignation: 'R', timeout: 'T', forbidden_move: 'F' }[game.result?.reason as string] ?? '';
  const properties = {
    FF: '4',
    GM: '4',
    CA: 'UTF-8',
    SZ: String(size),
    RU: titleOfRules(rules),
    PB: nameOf(game, 'black'),
    PW: nameOf(game, 'white'),
    EV: info.event,
    RO: info.round,
    DT: info.playedAt?.slice(0, 10),
    GC: info.note,
    RE: stated && (stated === 'draw' ? '0' : `${stated[0].toUpperCase()}+${manner}`),
  };
  const root = Object.entries(properties).map(([name, value]) =>
    value ? `${name}[${withoutControls(value).replace(/[\\\]]/g, '\\$&')}]` : '',
  );
  const moves = game.moves.map(
    ({ color, row, col }) =>
      `;${color[0].toUpperCase()}[${row && col ? columnLetter(col) + columnLetter(row) : ''}]`,
  );
  return `(;${root.join('')}\n${moves.join('')})\n`;
}
