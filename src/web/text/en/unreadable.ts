/** Why a record file, or one game in it, could not be read. */
import type { Refusals } from '../wording';

const CORRECT = 'Correct the file, and open it again.';

export const unreadable = {
  empty_file: 'The file is empty. Choose another.',
  no_game:
    'No game was found in it. Choose an SGF, PSQ, POS, RIF or JSON file, or a list of moves such as “h8 i9 j10”.',
  no_tree: 'No tree of moves was found in it. Choose an SGF or RenLib (.lib) file.',
  binary_file: 'This is not a game record in text form. Save the game as SGF, and open that.',
  archive:
    'This is a compressed archive. Unpack it, and open the files in it. The server’s operator can also give a zip file to the “gomoku import” command.',
  image:
    'This is an image, and moves cannot be read from a picture. Save the game as SGF, or paste its moves.',
  renlib:
    'This is a library of openings (a .lib file), which holds a tree of variations and no games. Open it under Studies.',
  link_without_moves:
    'The link does not contain the moves, and links are never opened. Download the record from that site, or paste its moves.',
  bad_form: 'The file did not arrive properly. Choose it again.',
  every_game_failed: 'None of its games could be read. Save them again as SGF, and open that.',
  broken_syntax: ({ text }) =>
    `The record is damaged${text ? ` at “${text}”` : ''}. Correct it, or save it again from its source.`,
  cut_off: 'The record breaks off before its end. Download or copy it again.',
  too_long: 'The record is longer than any game can be. If it holds several games, separate them.',
  too_deep: 'The record has too many levels of variations or sections. Save its main line alone.',
  newer_version:
    'A newer version of this server saved the file. Save the game as SGF there, and open that.',
  other_game: 'This is a record of another game, such as Go. Choose a Gomoku or Renju record.',
  unsupported_size: ({ code, size, text = size && `${size}×${size}` }) =>
    code === 'unrepresentable'
      ? 'That format cannot hold a board of this size. Save the game as SGF.'
      : `Its board size${text ? `, ${text},` : ''} is not played here. Boards are square, in the sizes that a new game offers.`,
  conflicting_settings:
    'Its rules, opening and board size do not go together. If the file names no rules, choose others and open it again.',
  setup_stones:
    'It starts from a set-up position that alternate moves cannot reach. Only whole games can be opened.',
  not_a_move: ({ text }) =>
    `${text ? `“${text}”` : 'What is written there'} is not a move. ${CORRECT}`,
  wrong_color: ({ color }) =>
    `The move has the wrong colour${color ? `: ${color === 'black' ? 'Black' : 'White'} was to play` : ''}. ${CORRECT}`,
  move_missing: `The numbers are out of step, so a move is missing or extra. ${CORRECT}`,
  colors_listed_apart: 'Each colour’s moves are listed apart. Put them in the order of play.',
  colors_unknown:
    'The game opens with Swap2, but does not say who took which colour. Add “black” or “white” where the choice was made.',
  games_joined:
    'More moves follow the end of the game. If they are another game, put them in a file of their own.',
  rules_needed:
    'This move wins under Freestyle rules, yet the game goes on. The file names no rules: choose them, and open it again.',
  contradicts_itself: `The record gives two different accounts of its moves or its result. ${CORRECT}`,
} satisfies Partial<Refusals['kinds']>;

export const record: Refusals['record'] = {
  place: ({ lineNumber, moveNumber }) => {
    if (lineNumber && moveNumber) return `Move ${moveNumber} of the game from line ${lineNumber}:`;
    if (moveNumber) return `Move ${moveNumber}:`;
    return lineNumber ? `Line ${lineNumber}:` : '';
  },
  illegalStep: 'The record has a step here that the rules do not allow.',
  correct: CORRECT,
  noneRead: (games) => `None of its ${games} games could be read. The first failed as follows.`,
};
