/** The XML of renju.net's database: tables of rules, players and tournaments, and games that cite them. */
import { parser as createParser } from 'sax';
import { colorOf, type Game } from '../../game/game';
import type { Opening } from '../../game/openings/protocols';
import { Refusal } from '../../game/refusal';
import { STANDARD_SIZE } from '../../rules/rule-set';
import { MAX_GAME_LENGTH } from '../lines';
import { parseMoves, tokenize, toMove } from '../move-text';
import { type Entry, entryOf, type ExportCodec, type GameRecord, unreadable } from '../record';
import { nameOf, parseDate, parseOpening, parseRules, statedResultOf } from '../wording';

export const MAX_XML_NESTING = 32;

type Fields = Partial<Record<string, string>>;
type Tables = Record<string, Map<string, Fields>>;

const OPENING_TITLES: Record<Opening, string> = {
  free: '',
  rif: 'RIF',
  yamaguchi: 'Yamaguchi',
  soosyrv8: 'Soosyrv-8',
  taraguchi10: 'Taraguchi-10',
  swap: 'Swap',
  swap2: 'Swap2',
  pro: 'Pro',
  long_pro: 'Long Pro',
};

export const rif: ExportCodec = {
  signature: /<\?xml\s|<!DOCTYPE\s+database|<database[\s>]/i,
  extension: 'rif',
  mediaType: 'application/xml',
  read,
  write,
};

function* read(text: Iterable<string>): Generator<Entry> {
  const tables: Tables = { rule: new Map(), player: new Map(), tournament: new Map() };
  const open: string[] = [];
  const games: Fields[] = [];
  let game: Fields | null = null;

  // This parser knows the standard entities alone, and never reads a DTD's.
  const parser = createParser(true, { position: true });
  parser.ondoctype = (doctype) => {
    if (/<!ENTITY/i.test(doctype))
      throw unreadable(
        'The XML declares entities, which are not expanded here. Remove its DOCTYPE.',
      );
  };
  parser.onerror = ({ message }) => {
    // Text above and below the database is no fault.
    if (open.length > 0)
      throw unreadable(`The XML is broken in line ${parser.line + 1}: ${message.split('\n')[0]}.`);
    parser.resume();
  };
  parser.onopentag = (tag) => {
    const name = tag.name.toLowerCase();
    const fields: Fields = Object.fromEntries(
      Object.entries(tag.attributes).map(([key, value]) => [key.toLowerCase(), value as string]),
    );
    if (open.push(name) > MAX_XML_NESTING)
      throw unreadable(`The XML nests deeper than ${MAX_XML_NESTING} elements.`);
    if (name === 'game') game = { ...fields, move: undefined, info: undefined };
    else if (Object.hasOwn(tables, name)) tables[name].set(fields.id?.trim() ?? '', fields);
  };
  parser.ontext = parser.oncdata = (content) => {
    const name = open.at(-1);
    if (game && (name === 'move' || name === 'info'))
      game[name] = ((game[name] ?? '') + content).slice(0, MAX_GAME_LENGTH);
  };
  parser.onclosetag = () => {
    if (open.pop() === 'game' && game) games.push(game);
  };

  const entries = (): Entry[] =>
    games.splice(0).map((fields) => entryOf(() => parseGame(fields, tables)));
  try {
    for (const chunk of text) {
      parser.write(chunk);
      // The tables come first in the real database. Games that precede them must wait.
      if (tables.rule.size > 0 && tables.player.size > 0 && tables.tournament.size > 0)
        yield* entries();
    }
    if (open.length > 0) throw unreadable(`The XML ends inside <${open.at(-1)}>.`);
  } finally {
    yield* entries();
  }
}

function parseGame(game: Fields, tables: Tables): GameRecord {
  const lookUp = (table: string, id: string | undefined): Fields =>
    tables[table].get(id?.trim() ?? '') ?? {};
  const fullName = ({ name, surname }: Fields): string => [name, surname].filter(Boolean).join(' ');
  const tournament = lookUp('tournament', game.tournament);
  const rule = lookUp('rule', game.rule ?? tournament.rule).name ?? '';
  const rules =
    parseRules(rule) ?? (/gomoku/i.test(rule) ? 'standard' : rule === '' ? null : 'renju');
  const moves = parseMoves(tokenize(game.move ?? ''));
  const points = parseFloat(game.bresult?.replace(',', '.') ?? '');
  const opening = parseOpening(rule);
  const fifths =
    game.alt
      ?.toLowerCase()
      .match(/(?<![a-z])[a-o]\d\d?(?!\d)/g)
      ?.map(toMove) ?? [];
  const swaps = [...(game.swap ?? '').replace(/\s/g, '')].map((mark) => /[r+]/i.test(mark));
  return {
    rules,
    size: STANDARD_SIZE,
    moves,
    result: points === 1 ? 'black' : points === 0 ? 'white' : points === 0.5 ? 'draw' : null,
    names: {
      black: fullName(lookUp('player', game.black)),
      white: fullName(lookUp('player', game.white)),
    },
    info: {
      event: tournament.name,
      round: game.round,
      playedAt: parseDate(tournament.start ?? ''),
      note: game.info,
    },
    clues:
      opening === 'free'
        ? undefined
        : {
            opening,
            swaps,
            otherFifths: fifths.filter((point) => point !== moves[4]),
            placesTwo: game.placetwo === '1',
          },
  };
}

/** XML cannot hold most control characters at all, and an attribute keeps white space only as a number. */
const escape = (text: string): string =>
  text
    .replace(/[&<>"\t\n\r]/g, (character) => `&#${character.charCodeAt(0)};`)
    .replace(/[\p{Cc}\uFFFE\uFFFF]/gu, '\uFFFD');

function element(
  name: string,
  fields: Record<string, string | null | undefined>,
  content = '',
): string {
  const attributes = Object.entries(fields).map(([key, value]) =>
    typeof value === 'string' ? ` ${key}="${escape(value)}"` : '',
  );
  return `<${name}${attributes.join('')}>${content}</${name}>`;
}

function write(game: Game): string {
  const { rules, size, opening, info } = game.settings;
  if (size !== STANDARD_SIZE)
    throw new Refusal(
      'unrepresentable',
      `rif holds 15x15 games only, and this is ${size}x${size}. Use sgf or json.`,
    );
  const stated = statedResultOf(game);
  const title =
    `${rules === 'renju' ? 'Renju' : `Gomoku ${rules}`} ${OPENING_TITLES[opening]}`.trim();
  const offered = game.events.find((event) => event.type === 'offer')?.points ?? [];
  const attributes = {
    id: '1',
    tournament: '1',
    round: info.round,
    rule: '1',
    black: '1',
    white: '2',
    bresult: stated && { black: '1', draw: '0.5', white: '0' }[stated],
    alt: offered.filter((point) => point !== game.moves[4]?.point).join(' '),
    swap: swapMarks(game),
    // Our own addition: the format has no way to say it.
    placetwo: game.events.some(({ type }) => type === 'place_two') ? '1' : null,
  };
  const content =
    element('move', {}, game.moves.map(({ point }) => point).join(' ')) +
    element('info', {}, escape(info.note ?? ''));
  const player = (id: string, name: string | null): string =>
    element('player', { id, name: name ?? '', surname: '' });
  return `<?xml version="1.0" encoding="UTF-8"?>
<database>
<rules>${element('rule', { id: '1', name: title })}</rules>
<players>${player('1', nameOf(game, 'black'))}${player('2', nameOf(game, 'white'))}</players>
<tournaments>${element('tournament', { id: '1', name: info.event ?? '', start: info.playedAt?.slice(0, 10), rule: '1' })}</tournaments>
<games>${element('game', attributes, content)}</games>
</database>
`;
}

function swapMarks({ events }: Game): string {
  let firstSeatIsBlack = true;
  let marks = '';
  for (const event of events) {
    if (event.type !== 'choose_color') continue;
    const isSwap: boolean =
      event.color !== colorOf({ black: firstSeatIsBlack ? 'player1' : 'player2' }, event.player);
    firstSeatIsBlack = firstSeatIsBlack !== isSwap;
    marks += isSwap ? 'R' : '-';
  }
  return marks;
}
