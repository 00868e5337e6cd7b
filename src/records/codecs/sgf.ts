/** SGF, in which `aa` is the top left. */
import type { Game } from '../../game/game';
import { nameOf } from '../../game/names';
import { type Color, colorAfter } from '../../rules/color';
import { columnLetter, parsePoint, PASS, type Point } from '../../rules/point';
import { MAX_MOVES, STANDARD_SIZE } from '../../rules/rule-set';
import {
  type Annotations,
  type Entry,
  entryOf,
  type ExportCodec,
  type GameRecord,
  notAMove,
  unreadable,
  type Variation,
  withoutControls,
} from '../record';
import {
  formatResult,
  parseDate,
  parseOpening,
  parseResult,
  parseRules,
  titleOfRules,
} from '../metadata';
import { type MainLine, mainLines, type Node } from './sgf-syntax';
import { GAME_START } from './sgf-tokens';
import { checkGameType, onLine, parseMove, parseSize, setupPoints } from './sgf-values';

const SETUP = ['AB', 'AW', 'AE'];
/** The properties that are read. The scanner keeps no others. */
const PROPERTIES = new Set('B W AB AW AE GM SZ RU RE PB PW EV RO DT GC'.split(' '));

export const sgf: ExportCodec = {
  signature: new RegExp(
    String.raw`${GAME_START.source}|\(\s{0,99}(;[\s;]{0,99}\(|(B|C)\[[^\]]{0,999}\]\s{0,9}(;|[a-z]{1,2}\[))`,
    'i',
  ),
  extension: 'sgf',
  mediaType: 'application/x-go-sgf',
  *read(text, { size }) {
    for (const game of mainLines(text, PROPERTIES)) yield game && readGame(game, size);
  },
  write,
};

const valuesOf = (nodes: readonly Node[], name: string): string[] =>
  nodes.filter(({ values }) => values.has(name)).flatMap(({ values }) => values.get(name) ?? []);

const firstValue = (nodes: readonly Node[], name: string): string =>
  nodes.find(({ values }) => values.has(name))?.values.get(name)?.[0] ?? '';

function readGame(game: MainLine, size: number | undefined): Entry {
  const { nodes, fault } = game;
  const names = { black: firstValue(nodes, 'PB'), white: firstValue(nodes, 'PW') };
  return entryOf(() => {
    if (fault) throw fault;
    return { ...onLine(nodes[0].line, () => parseGame(game, size)), names };
  }, names);
}

function parseGame({ nodes, warnings }: MainLine, givenSize = STANDARD_SIZE): GameRecord {
  const text = (name: string): string => firstValue(nodes, name);
  const hasMoreNotes = valuesOf(nodes, 'GC').some(
    (note) => note.trim() !== '' && note !== text('GC'),
  );
  checkGameType(text('GM'));
  const size = text('SZ').trim() === '' ? givenSize : parseSize(text('SZ'));
  const opening = parseOpening(text('RU'));
  return {
    rules: parseRules(text('RU')),
    size,
    moves: parseMainLine(nodes, size),
    result: parseResult(text('RE')),
    resultText: text('RE'),
    dateText: text('DT'),
    rulesText: text('RU'),
    warnings: [...(hasMoreNotes ? new Set(warnings).add('comments_dropped') : warnings)],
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
    const move = parseMove(value, size);
    if (!move) throw notAMove(number, value, 'is not an SGF point such as hh');
    moves.push(move);
  }

  function playSetup(properties: Node['values']): void {
    const [black, white, erased] = SETUP.map((name) => setupPoints(properties.get(name) ?? []));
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
  }

  function playNode({ values: properties }: Node): void {
    if (SETUP.some((name) => properties.has(name))) playSetup(properties);
    for (const [name, values] of properties) {
      if (name === 'B' || name === 'W')
        for (const value of values) play(name === 'B' ? 'black' : 'white', value);
    }
  }

  for (const node of nodes) onLine(node.line, () => playNode(node));
  return moves;
}

/** A `[` needs no escape, except where the text would look like the start of the next game. */
const escapeValue = (text: string): string =>
  withoutControls(text)
    .replace(/[\\\]]/g, '\\$&')
    .replace(new RegExp(GAME_START, 'gi'), (start) => `${start.slice(0, -1)}\\[`);

function write(game: Game, annotations?: Annotations): string {
  const { rules, size, info } = game.settings;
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
    RE: formatResult(game.result),
    C: annotations?.comment,
  };
  const root = Object.entries(properties).map(([name, value]) =>
    value ? `${name}[${escapeValue(value)}]` : '',
  );
  // A move with variations opens a branch that holds the rest of the game, and they follow it.
  const opened: string[] = [];
  const closed: string[] = [];
  for (const [index, { point }] of game.moves.entries()) {
    const { comment = '', variations = [] } = annotations?.moves[index] ?? {};
    const branches = variations.map((variation) => `\n(${writeNodes(variation, index, size)})`);
    if (branches.length > 0) {
      opened.push('(');
      closed.unshift(`)${branches.join('')}`);
    }
    opened.push(writeNodes({ points: [point], comment }, index, size), comment && '\n');
  }
  return `(;${root.join('')}\n${opened.join('')}${closed.join('')})\n`;
}

/** Writes the moves that follow `moveCount` others, with the comment on the first. */
function writeNodes({ points, comment }: Variation, moveCount: number, size: number): string {
  const nodes = points.map((text, index) => {
    const point = text === PASS ? null : parsePoint(text, size);
    const letters = point ? columnLetter(point.col) + columnLetter(point.row) : '';
    const note = index === 0 && comment ? `C[${escapeValue(comment)}]` : '';
    return `;${colorAfter(moveCount + index)[0].toUpperCase()}[${letters}]${note}`;
  });
  return nodes.join('');
}
