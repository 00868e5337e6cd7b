export const search = {
  toImport: 'Import…',
  words: 'Player, event or note',
  filters: (chosen: number): string =>
    chosen > 0 ? `Filters and order (${chosen})` : 'Filters and order',
  opening: 'Opening',
  anyOpening: 'All openings',
  playedSince: 'Played from',
  playedUntil: 'Played until',
  order: 'Order',
  orders: { created: 'Last added first', played: 'Last played first' },
  whose: 'Show',
  owners: { everyone: 'Public', played: 'My games', imported: 'My imports' },
  clear: 'Clear the search',
  noImports: 'What you import while signed in appears here, on all your devices.',
  download: 'Download all:',
  delete: 'Delete',
  deleteQuestion: (players: string): string =>
    `Delete the game ${players} from the server? Its link will stop working.`,
  deleted: 'The game is deleted.',
};
