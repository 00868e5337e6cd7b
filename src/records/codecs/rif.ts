/** The XML of renju.net's database: tables of rules, players and tournaments, and games that cite them. */
import type { Game } from '../../game/game';
import { nameOf } from '../../game/names';
import type { Opening } from '../../game/openings/protocols';
import { Refusal } from '../../errors/refusal';
import { otherSeat, type Seat } from '../../game/seat';
import { STANDARD_SIZE } from '../../rules/rule-set';
import { parseList, toMove } from '../move-text';
import { tokenize } from '../move-tokens';
import {
  type Entries,
  entryOf,
  type ExportCodec,
  type GameRecord,
  type StatedResult,
  withoutControls,
} from '../record';
import { parseDate, parseOpening, parseResult, parseRules, statedResultOf } from '../metadata';
import { type GameWithReferences, type Fields, gamesIn } from './rif-syntax';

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
  signature:
    /<\?xml\s|<!DOCTYPE\s+database|<database[\s>]|<game(\s{1,99}\w{1,20}\s?=|>\s{0,99}<(move|info))/i,
  extension: 'rif',
  mediaType: 'application/xml',
  read,
  write,
};

function* read(text: Iterable<string>): Entries {
  for (const found of gamesIn(text))
    yield found === null || found instanceof Refusal
      ? found
      : entryOf(() => parseGame(found), namesOf(found));
}

function namesOf({ black, white }: GameWithReferences): GameRecord['names'] {
  const fullName = ({ name, surname }: Fields): string => [name, surname].filter(Boolean).join(' ');
  return { black: fullName(black), white: fullName(white) };
}

function parseGame(found: GameWithReferences): GameRecord {
  const { game, tournament } = found;
  const rule = found.rule.name ?? '';
  const rules =
    parseRules(rule) ?? (/gomoku/i.test(rule) ? 'standard' : rule === '' ? null : 'renju');
  const list = parseList(tokenize(game.move ?? ''));
  const { moves } = list;
  const score = game.bresult?.trim();
  const fifths =
    game.alt
      ?.toLowerCase()
      .match(/(?<![a-z])[a-o]\d\d?(?!\d)/g)
      ?.map(toMove) ?? [];
  const swaps = [...(game.swap ?? '').replace(/\s/g, '')].map((mark) => /[r+]/i.test(mark));
  // A game without its table of rules may show that it had an opening protocol, but not which.
  const hasSteps = swaps.includes(true) || fifths.length > 0;
  const opening = rule === '' && hasSteps ? null : parseOpening(rule);
  return {
    rules,
    size: STANDARD_SIZE,
    moves,
    result: score ? parseBlacksScore(score) : list.result,
    resultText: score || list.resultText,
    isResultAmongMoves: !score,
    dateText: tournament.start?.trim() || undefined,
    warnings: list.warnings,
    names: namesOf(found),
    info: {
      event: tournament.name,
      round: game.round,
      playedAt: parseDate(tournament.start ?? ''),
      note: game.info,
    },
    openingDetails:
      opening === 'free'
        ? undefined
        : {
            opening,
            swaps,
            otherFifths: [...new Set(fifths)].filter((point) => point !== moves[4]),
            placesTwo: game.placetwo === '1',
          },
  };
}

function parseBlacksScore(text: string): StatedResult {
  const [, points] = /^([01])([.,]0+)?$/.exec(text.trim()) ?? [];
  if (points === undefined) return parseResult(text.replace(/(?<=5)0$/, ''));
  return points === '1' ? 'black' : 'white';
}

/** XML cannot hold most control characters at all, and an attribute keeps white space only as a number. */
const escape = (text: string): string =>
  withoutControls(text)
    .replace(/[&<>"\t\n\r]/g, (character) => `&#${character.charCodeAt(0)};`)
    .replace(/[\uFFFE\uFFFF]/g, '\uFFFD');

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
      { kind: 'unsupported_size', format: 'rif', size },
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
  let black: Seat = 'player1';
  let marks = '';
  for (const event of events) {
    if (event.type !== 'choose_color') continue;
    const chosen = event.color === 'black' ? event.player : otherSeat(event.player);
    marks += chosen === black ? '-' : 'R';
    black = chosen;
  }
  return marks;
}
