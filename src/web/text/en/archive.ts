import { count } from './count';

export const archive = {
  title: 'Finished games',
  player: 'Exact player name',
  anyRules: 'All rules',
  search: 'Search',
  none: 'No games yet.',
  noMatch: 'No game matches this search.',
  more: 'Show more',
  moreOf: (left: number): string => `Show more (${left} left)`,

  importTitle: 'Import records',
  drop: 'Drop files or a folder anywhere on this page: SGF, PSQ, POS, RIF, JSON or lists of moves.',
  pick: 'Choose files',
  pickFolder: 'Choose a folder',
  assume: 'Rules, if the file names none',
  guess: 'The usual for its format',
  visibility: 'Who can find the games',
  visibilities: {
    usual: 'The usual for this server',
    public: 'Everyone on this server',
    unlisted: 'Only those with the link',
  },
  visibilityNote:
    'A server that others can reach usually keeps imports off its list. This browser remembers them either way.',
  sending: (number: number, total: number): string => `Importing file ${number} of ${total}.`,
  busy: 'The server is busy, so this will go on shortly.',
  stop: 'Stop',
  close: 'Close',
  ended: 'The import has ended.',
  seeReport: 'See the report',
  wasThere: 'This game was already there.',

  ownImports: 'Imported in this browser',
  searchImports: 'Player or file name',
  forget: 'Forget all',
  forgetQuestion:
    'Forget these imports? The games stay on the server, but an unlisted one can then be found only by its link or by importing it again.',

  report: 'Last import',
  closeReport: 'Close the report',
  summary: (files: number, counts: string): string => `${count(files, 'file')}: ${counts}`,
  counts: (added: number, duplicates: number, failed: number): string =>
    `${added} new, ${duplicates} already there, ${failed} failed`,
  filter: 'Show',
  anyFate: 'Everything',
  fates: { new: 'New', duplicate: 'Already there', failed: 'Failed' },
  unfinished: (files: number): string =>
    `The import stopped with ${count(files, 'file')} to go. Choose the files again: no game is stored twice.`,
  skipped: (files: number): string => `Skipped ${count(files, 'file')} without a record's ending.`,
  unsaved: 'This browser could not store the report, so a reload will lose it.',
  unopened: 'This browser could not open it.',
  unreachable: 'The server could not be reached. Check your connection, and choose the file again.',
  moreFailed: (games: number): string => `${count(games, 'more game')} could not be read.`,
  wholeFile: 'The whole file',
  game: (number: number): string => `Game ${number}`,
  warnings: {
    rules_assumed: 'The file names no rules, so they were assumed.',
    result_differs: 'The file states another result than the moves give.',
    moves_after_end: 'Moves after the end were left out.',
    played_past_forbidden: 'Play went on after a forbidden move.',
    opening_not_rebuilt: 'The steps of the opening could not be rebuilt.',
  },
};
