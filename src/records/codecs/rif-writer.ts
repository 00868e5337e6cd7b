/** Writes renju.net's XML: tables of rules, players and tournaments, and then the games that cite them. */
import { Refusal } from '../../errors/refusal';
import type { Game } from '../../game/game';
import { playerName } from '../../game/names';
import type { Opening } from '../../game/openings/protocols';
import { otherSeat, type Seat } from '../../game/seat';
import type { Settings } from '../../game/settings';
import { STANDARD_SIZE } from '../../rules/rule-set';
import { statedResultOf } from '../metadata';
import { withoutControls } from '../record';

export const RIF_START = '<?xml version="1.0" encoding="UTF-8"?>\n<database>\n';
export const RIF_END = '</database>\n';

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

/** What the tables need to know of a game. A list's summary has all of it. */
export type Cited = Pick<Settings, 'rules' | 'opening' | 'info' | 'players'>;

type TableName = 'rule' | 'player' | 'tournament';

/** Gives each distinct rule, player and tournament an id. */
export class RifTables {
  private readonly ids = new Map<string, string>();
  private readonly counts = { rule: 0, player: 0, tournament: 0 };
  private readonly unwritten: Record<TableName, string[]> = {
    rule: [],
    player: [],
    tournament: [],
  };

  citesUnwrittenRows(game: Cited): boolean {
    const { rule, tournament, player1, player2 } = this.cite(game);
    const isUnwritten = (table: TableName, id: string): boolean =>
      Number(id) > this.counts[table] - this.unwritten[table].length;
    return (
      isUnwritten('rule', rule) ||
      isUnwritten('tournament', tournament) ||
      [player1, player2].some((id) => isUnwritten('player', id))
    );
  }

  /** Gives the ids that the game must cite, and adds the rows that are missing. */
  cite({ rules, opening, info, players }: Cited): Record<'rule' | 'tournament' | Seat, string> {
    const name = `${rules === 'renju' ? 'Renju' : `Gomoku ${rules}`} ${OPENING_TITLES[opening]}`;
    const rule = this.idOf('rule', { name: name.trim() });
    const start = info.playedAt?.slice(0, 10);
    const player = (seat: Seat): string => {
      const name = playerName(players[seat]) ?? '';
      // Two players without names are still two players.
      return this.idOf('player', { name, surname: '' }, name === '' ? seat : '');
    };
    return {
      rule,
      tournament: this.idOf('tournament', { name: info.event ?? '', start, rule }),
      player1: player('player1'),
      player2: player('player2'),
    };
  }

  /** The tables, with the rows that were added since the last call. */
  write(): string {
    return Object.entries(this.unwritten)
      .map(([table, rows]) => `<${table}s>${rows.splice(0).join('\n')}</${table}s>\n`)
      .join('');
  }

  private idOf(table: TableName, fields: Record<string, string | undefined>, apart = ''): string {
    const identity = JSON.stringify([table, fields, apart]);
    const known = this.ids.get(identity);
    if (known) return known;
    const id = String(++this.counts[table]);
    this.ids.set(identity, id);
    this.unwritten[table].push(element(table, { id, ...fields }));
    return id;
  }
}

export function writeOne(game: Game): string {
  const tables = new RifTables();
  const text = gameElement(game, 1, tables);
  return `${RIF_START}${tables.write()}<games>${text}</games>\n${RIF_END}`;
}

export function gameElement(game: Game, id: number, tables: RifTables): string {
  const { size, info } = game.settings;
  if (size !== STANDARD_SIZE)
    throw new Refusal(
      'unrepresentable',
      `rif holds 15x15 games only, and this is ${size}x${size}. Use sgf or json.`,
      { kind: 'unsupported_size', format: 'rif', size },
    );
  const cited = tables.cite({ ...game.settings, players: game.players });
  const stated = statedResultOf(game);
  const offered = game.events.find((event) => event.type === 'offer')?.points ?? [];
  const attributes = {
    id: String(id),
    tournament: cited.tournament,
    round: info.round,
    rule: cited.rule,
    black: cited[game.black],
    white: cited[otherSeat(game.black)],
    bresult: stated && { black: '1', draw: '0.5', white: '0' }[stated],
    alt: offered.filter((point) => point !== game.moves[4]?.point).join(' '),
    swap: swapMarks(game),
    // Our own addition: the format has no way to say it.
    placetwo: game.events.some(({ type }) => type === 'place_two') ? '1' : null,
  };
  const content =
    element('move', {}, game.moves.map(({ point }) => point).join(' ')) +
    element('info', {}, escape(info.note ?? ''));
  return element('game', attributes, content);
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
