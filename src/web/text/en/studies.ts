import type { ImportedStudy } from '../../api/studies';
import { count } from './count';

type Notice = [headline: string, detail: string];

export const studies = {
  lists: {
    mine: { title: 'Your studies', none: 'Your account has no studies yet.' },
    kept: {
      title: 'Studies of this browser',
      none: 'A study that you make or import appears here, and this browser can edit it.',
    },
    listed: { title: 'Listed studies', none: 'Nobody has listed a study yet.' },
  },
  titleField: 'Title',
  visibility: 'Who can find the study',
  save: 'Save',
  delete: 'Delete',
  create: { title: 'New study', submit: 'Create the study' },
  import: {
    title: 'Import a study',
    file: 'SGF or RenLib file',
    about: 'Its variations, comments and labels are kept.',
    submit: 'Import',
    working: 'Importing. A large library can take a minute.',
    oneFile: 'Drop one file at a time.',
    done: (studies: number): string =>
      `Imported ${studies} ${studies === 1 ? 'study' : 'studies'}.`,
    warnings: {
      branch_dropped: 'A branch onto an occupied point was left out.',
      encoding_guessed:
        'The text encoding was guessed. If the comments look wrong, delete this study and import the file again with its encoding.',
      rules_assumed: 'The file names no rules, so they were assumed.',
      setup_dropped: 'A branch that adds or removes stones between moves was left out.',
      label_dropped: 'A label that has no point of its own on the board was left out.',
      label_shortened: 'A long label was shortened.',
      marks_dropped: 'Marks such as circles, and verdicts on moves, were left out.',
      properties_dropped: 'Details that a study has no place for were left out.',
      file_cut_off: 'The file ends too early, so some of its moves may be missing.',
      bytes_after_end: 'What follows the end of the tree was not read.',
    } satisfies Record<ImportedStudy['warnings'][number], string>,
  },

  start: 'Start',
  tree: 'Moves and variations',
  branchSize: (moves: number): string => `${count(moves, 'move')} in this branch`,
  moreChoices: (choices: number, number: number): string =>
    `${count(choices, 'more choice')} for move ${number}`,
  badLink: ['That link’s moves cannot be played', 'The study is shown from its start.'] as Notice,
  remarks: {
    empty:
      'Play on the board to add moves. Another move from an earlier position adds a variation.',
    goOn: 'The dots on the board are the next moves. The large one is the main line.',
    end: 'This line ends here.',
    outside: 'This move is not in the study. Step back to return to it.',
    lockedOut: 'Your changes here are not saved. Sign in again to save them.',
    notLoaded: 'This position’s notes and next moves could not be loaded.',
  },
  comment: 'Comment on this position',
  labels: {
    title: 'Labels',
    add: 'Add a label',
    pick: 'Choose its point on the board.',
    at: (point: string): string => `Label at ${point}`,
    remove: (point: string): string => `Remove the label at ${point}`,
  },
  saving: {
    saving: 'Saving…',
    saved: 'Saved',
    unsaved: 'Not saved',
    retrying: (headline: string): string => `${headline}, so the page will try again.`,
    tooLong: (comment: number, label: number): string =>
      `A comment holds up to ${comment} characters and a label ${label}.`,
    kept: 'Your changes are kept in this browser.',
    elsewhere: (place: string): string => `Unsaved changes at ${place}`,
    orphaned: 'This browser still has notes that you typed for it. Copy what you want to keep.',
  },
  conflict: {
    changed: 'Meanwhile these notes were saved from elsewhere:',
    removed: 'Meanwhile the notes here were deleted from elsewhere.',
    both: 'Keep both',
    mine: 'Keep mine',
    theirs: 'Discard mine',
  },
  branch: {
    makeMain: 'Make main line',
    isMain: 'This is now the main line.',
    delete: 'Delete from here',
    question: (move: string, later: number): string =>
      later === 0
        ? `Delete ${move} and its notes? This cannot be undone.`
        : `Delete ${move} and the ${count(later, 'move')} after it, with their notes? This cannot be undone.`,
    changed: [
      'The study has just changed',
      'Nothing was deleted. Look at it again first.',
    ] as Notice,
  },
  settings: {
    download: { sgf: 'Download SGF', lib: 'Download RenLib' },
    lacksDrafts: [
      'The file lacks your latest changes',
      'Download it again once they are saved.',
    ] as Notice,
    title: 'Rename, share or delete',
    saved: 'The study is saved.',
    token: 'Edit token',
    tokenNote:
      'The page’s address lets others read the study. Whoever also has this token can change it. Keep a copy: only this browser has it.',
    delete: 'Delete the study',
    question: (title: string): string =>
      `Delete “${title}” with all its moves and notes? This cannot be undone.`,
    unlockTitle: 'Edit this study',
    unlockNote: 'Its author has the token. If your account owns the study, sign in instead.',
    unlock: 'Start editing',
    wrongToken: ['That is not this study’s token', 'Check that you copied all of it.'] as Notice,
  },
};
