import { count } from './count';

export const archive = {
  title: 'Finished games',
  player: 'Exact player name',
  anyRules: 'All rules',
  search: 'Search',
  none: 'No games yet.',
  more: 'Show more',
  importTitle: 'Open a record',
  drop: 'Drop a file anywhere on this page: SGF, PSQ, POS, RIF, JSON or a list of moves.',
  pick: 'Choose a file',
  assume: 'Rules, if the file names none',
  guess: 'The usual for its format',
  importing: 'Reading the file…',
  imported: (read: number, failed: number): string =>
    `Read ${count(read, 'game')}${failed > 0 ? `; ${failed} could not be read` : ''}.`,
  game: (number: number): string => `Game ${number}`,
  warnings: {
    rules_assumed: 'The file names no rules, so they were assumed.',
    result_differs: 'The file states another result than the moves give.',
    moves_after_end: 'Moves after the end were left out.',
    played_past_forbidden: 'Play went on after a forbidden move.',
    opening_not_rebuilt: 'The steps of the opening could not be rebuilt.',
  },
};
