/**
 * Finds the games in renju.net's XML, and looks up the rule, tournament and players that each
 * refers to by id.
 */
import { parser as createParser, type SAXOptions, type SAXParser } from 'sax';
import { Refusal } from '../../errors/refusal';
import { MAX_GAME_LENGTH, tooLong } from '../lines';
import { unreadable } from '../record';

export const MAX_XML_NESTING = 32;
/** The tables of players, tournaments and rules are kept in memory while the games are read. */
const MAX_TABLE_ROWS = 100_000;

export type Fields = Partial<Record<string, string>>;
export type GameWithReferences = Readonly<
  Record<'game' | 'rule' | 'tournament' | 'black' | 'white', Fields>
>;

/**
 * Once this many games are waiting for a table, the table is assumed to be missing from the file.
 */
const MAX_WAITING_GAMES = 20_000;
const GAME_FIELDS = 'tournament round rule black white bresult opening alt swap'.split(' ');
const REFERENCED_TABLES = {
  rule: 'rule',
  tournament: 'tournament',
  black: 'player',
  white: 'player',
};

/**
 * The parser's strict mode would give up a whole database for one bare "&". In the loose mode, what
 * could change a game is checked here. Neither mode reads a DTD's entities.
 */
const OPTIONS: SAXOptions & { noscript: boolean } = { lowercase: true, noscript: true };

class Scanner {
  private readonly parser: SAXParser = createParser(false, OPTIONS);
  readonly found: (GameWithReferences | Refusal)[] = [];
  private readonly open: string[] = [];
  private tables = new Map<string, Map<string, Fields>>();
  /** The tables come first in the real database. Games that precede them wait here. */
  private readonly waiting: (Fields | Refusal)[] = [];
  private game: Fields | null = null;
  private fault: string | null = null;
  /** Where the tag that is being read began. */
  private tagStart: number | null = null;

  constructor() {
    const { parser } = this;
    // The parser ignores everything after the first root element, but a file may start with a stray
    // tag or be several files joined. So all of it is wrapped in one root.
    parser.write('<whole-file>');
    parser.ondoctype = (doctype) => {
      if (/<!ENTITY/i.test(doctype))
        throw unreadable(
          'broken_syntax',
          'The XML declares entities, which are not expanded here. Remove its DOCTYPE.',
        );
    };
    parser.onerror = ({ message }) => {
      throw this.broken(message.split('\n')[0]);
    };
    // The parser joins a value one character at a time, which takes 32 bytes for each. A copy is compact.
    parser.onopentag = ({ name, attributes }) =>
      this.openTag(name, structuredClone(attributes) as Fields);
    parser.onopentagstart = () => (this.tagStart = parser.position);
    parser.onclosetag = () => this.closeTag();
    parser.ontext = parser.oncdata = (content) => this.addText(content);
  }

  scan(text: string): void {
    const { parser } = this;
    parser.write(text);
    if (this.tagStart !== null && parser.position - this.tagStart > MAX_GAME_LENGTH)
      throw tooLong(parser.line + 1);
  }

  checkEnd(): void {
    if (this.game || this.open.includes('database'))
      throw unreadable('cut_off', `The XML ends inside <${this.open.at(-1)}>.`);
  }

  flushWaitingGames(): void {
    for (const game of this.waiting.splice(0))
      this.found.push(game instanceof Refusal ? game : this.resolveReferences(game));
  }

  private broken(cause: string): Refusal {
    const lineNumber = this.parser.line + 1;
    return unreadable('broken_syntax', `The XML is broken in line ${lineNumber}: ${cause}.`, {
      lineNumber,
    });
  }

  private openTag(name: string, fields: Fields): void {
    this.tagStart = null;
    if (this.open.at(-1) === 'move') this.fault ??= `<${name}> stands among the moves`;
    if (this.open.push(name) > MAX_XML_NESTING)
      throw unreadable('too_deep', `The XML nests deeper than ${MAX_XML_NESTING} elements.`, {
        limit: MAX_XML_NESTING,
      });
    if (name === 'game') {
      this.closeGame();
      this.game = { ...fields };
      // A value that has lost its closing quote swallows the next name.
      const hasUnclosedQuote = Object.values(fields).some((value = '') => {
        const [, swallowed] = /\s([a-z]{1,20})=$/.exec(value) ?? [];
        return GAME_FIELDS.includes(swallowed) && !(swallowed in fields);
      });
      this.fault = hasUnclosedQuote ? 'an attribute has no closing quote' : null;
    } else if (name === 'move' && this.game) {
      this.game.move = `${this.game.move ?? ''} `;
    } else if (Object.values(REFERENCED_TABLES).includes(name)) {
      const table = this.tables.get(name) ?? new Map<string, Fields>();
      if (table.size >= MAX_TABLE_ROWS)
        throw unreadable('too_long', `The XML has over ${MAX_TABLE_ROWS} <${name}> rows.`, {
          limit: MAX_TABLE_ROWS,
        });
      this.tables.set(name, table.set(fields.id?.trim() ?? '', fields));
    }
  }

  private addText(content: string): void {
    const { game } = this;
    const name = this.open.at(-1);
    if (name === 'game' && /[a-z]\d/i.test(content)) this.fault ??= 'moves stand outside <move>';
    if (game && (name === 'move' || name === 'info') && (game[name] ?? '').length < MAX_GAME_LENGTH)
      game[name] = (game[name] ?? '') + content;
  }

  private closeTag(): void {
    const name = this.open.pop();
    if (name === 'game') this.closeGame();
    if (name !== 'database') return;
    // Files may be joined, and each has its own ids.
    this.flushWaitingGames();
    this.tables = new Map();
  }

  private closeGame(): void {
    const { game, waiting } = this;
    if (!game) return;
    this.game = null;
    const fault = this.fault ?? (game.move === undefined ? 'the game has no <move>' : null);
    waiting.push(fault ? this.broken(fault) : game);
    const hasTables = Object.entries(REFERENCED_TABLES).every(
      ([field, table]) => !game[field] || this.tables.has(table),
    );
    if (hasTables || waiting.length >= MAX_WAITING_GAMES) this.flushWaitingGames();
  }

  private resolveReferences(game: Fields): GameWithReferences {
    const row = (table: string, id?: string): Fields =>
      this.tables.get(table)?.get(id?.trim() ?? '') ?? {};
    const tournament = row('tournament', game.tournament);
    const rule = row('rule', game.rule ?? tournament.rule);
    return {
      game,
      tournament,
      rule,
      black: row('player', game.black),
      white: row('player', game.white),
    };
  }
}

export function* gamesIn(text: Iterable<string>): Generator<GameWithReferences | Refusal | null> {
  const scanner = new Scanner();
  try {
    for (const chunk of text) {
      scanner.scan(chunk);
      yield* scanner.found.splice(0);
      yield null;
    }
    scanner.checkEnd();
  } finally {
    // Games read before an error are still valid, so they are yielded first.
    scanner.flushWaitingGames();
    yield* scanner.found.splice(0);
  }
}
