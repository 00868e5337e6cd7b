import {
  failure,
  GAME,
  judged,
  playokOf,
  psqOf,
  read,
  rifGame,
  rifOf,
  sample,
  TEXTS,
} from './reading';

const WON = { moves: GAME, size: 15, winner: 'black', reason: 'five' };

test.each([
  ['plain.sgf', { source: 'sgf', rules: 'renju', black: 'Ann', white: 'Bo', warnings: [] }],
  ['gm5-no-size-trailing-text.sgf', { black: 'Ann (1500)', warnings: ['rules_assumed'] }],
  ['variations.sgf', {}],
  ['gbk.sgf', { black: '黑方乗', white: '白方' }],
  ['gbk-declared-utf8.sgf', { black: '黑方棋手' }],
  ['joined.txt', { source: 'pos', rules: 'freestyle' }],
  ['numbered.txt', {}],
  ['notepad-utf16.txt', {}],
  [
    'c5.txt',
    { rules: 'renju', black: '甲队', white: '乙队', playedAt: '2025-07-29', event: '2025 CCGC' },
  ],
])('%s', (name, facts) => {
  expect(read(sample(name))).toMatchObject([{ ...WON, ...facts }]);
});

test.each([
  ['psq', psqOf(['1,1', '15,1', '2,14'])],
  ['a bare psq', '1,1\n15,1\n2,14\n'],
  ['sgf', '(;B[aa];W[oa];B[bn])'],
  ['pos', 'a15o15b2'],
  ['playok', playokOf('1. a15 o15 2. b2', { type: '60,15' })],
  ['rif', rifOf(rifGame('a15 o15 b2'))],
  ['c5', '{[C5][a][b];B(A,15);W(O,15);B(B,2)}'],
  ['json', '{"moves":["a15","o15","b2"]}'],
])('%s has its corners where they belong', (_, file) => {
  expect(judged(file)[0].game.moves).toMatchObject([
    { color: 'black', point: 'a15', row: 1, col: 1 },
    { color: 'white', point: 'o15', row: 1, col: 15 },
    { color: 'black', point: 'b2', row: 14, col: 2 },
  ]);
});

describe('psq', () => {
  test.each([
    ['2,Renju', 'renju'],
    ['1,Standard1', 'standard'],
    ['1,Freestyle15_1', 'freestyle'],
    ['2,Caro', 'caro'],
  ])('the league %s states the rules, and the names get no colour', (league, rules) => {
    expect(
      read(psqOf(undefined, `A.zip\nB.zip\n-1\n${league}`), { rules: 'standard' }),
    ).toMatchObject([
      {
        ...WON,
        rules,
        black: null,
        note: expect.stringContaining('A.zip and B.zip'),
        warnings: [],
      },
    ]);
  });

  test('rows count from the top of a larger board, and times may be missing', () => {
    expect(read('Piskvorky 20x20, 11:11, 0\n1,1\n20,19,5\n')).toMatchObject([
      { size: 20, moves: 'a20 t2', reason: 'unknown' },
    ]);
  });

  test('games follow each other, with or without headers', () => {
    expect(read(`${psqOf()}${psqOf(['1,1'])}2,2\n3,3\n-1\n7,7\n`)).toMatchObject([
      WON,
      { moves: 'a15' },
      { moves: 'b14 c13' },
    ]);
  });

  test.each([
    ['8,8\n9;x\n7,7', 'Line 3: "9;x"'],
    ['8,8\n9,', 'Line 3'],
    ['8,8\n0,3', 'Move 2: Row 3, col 0 is off the board'],
  ])('%j fails', (moves, cause) => {
    expect(read(`Piskvorky 15x15, 11:11, 0\n${moves}`)).toMatchObject([failure(cause)]);
  });

  test('without a header, a damaged first move is not taken for a title', () => {
    expect(read('x,y\n8,8\n9,7')).toMatchObject([{ moves: 'h8 i9' }]);
    for (const first of ['NaN,8', '8,', '８,8'])
      expect(read(`${first}\n9,7\n10,6`)).toMatchObject([failure('Line 1')]);
  });

  test('an oblong board fails', () => {
    expect(read('Piskvorky 15x20, 11:11, 0\n8,8')).toMatchObject([failure('15x20')]);
  });
});

describe('sgf', () => {
  test.each([
    ['(;B[hh]SZ[15];;W[ig];)', { moves: 'h8 i9' }],
    ['( ; sz [19] ; b [ h\nh ] ; White[IG] )', { size: 19, moves: 'h12 i13' }],
    ['(;SZ[19];B[tt];W[aa];B[])', { moves: 'pass a19 pass' }],
    ['(;SZ[20];B[tt])', { moves: 't1' }],
    ['(;AB[hh][jf]AW[ig];W[aa])', { moves: 'h8 i9 j10 a15' }],
    [
      '(;RU[4]EV[Cup]RO[2]DT[2025-3-1]GC[a\\\r\nb\\]])',
      { rules: 'renju', event: 'Cup', round: '2', playedAt: '2025-03-01', note: 'ab]' },
    ],
    ['(;DT[01/02/2025];B[hh])', { playedAt: null }],
    [
      '(;RU[Swap2];B[hh])',
      { rules: 'standard', opening: 'free', warnings: ['opening_not_rebuilt'] },
    ],
  ])('%j', (file, facts) => {
    expect(read(file)).toMatchObject([facts]);
  });

  test.each([
    ['black', 'recorded', ['B+', 'B+R', 'b+1', '1-0', 'Black wins', 'White resigned', '黑中盘胜']],
    ['white', 'recorded', ['W+T', '0:1', 'White', 'Black resigns', 'Black lost on time', '白胜']],
    [null, 'recorded', ['0', 'Draw', '1/2-1/2', '和棋']],
    [null, 'unknown', ['', '?', 'Void', 'Black did not win']],
  ])('RE gives %s, %s, for %j', (winner, reason, texts) => {
    for (const text of texts)
      expect(read(`(;RE[${text}];B[hh])`)).toMatchObject([{ winner, reason }]);
  });

  test('a file holds several games', () => {
    expect(read(sample('two-games.sgf'))).toMatchObject([
      WON,
      { moves: 'h8 i9 j10 i8 i10 pass a15', winner: 'white', reason: 'recorded' },
    ]);
  });

  test.each([
    ['(;AB[aa][bb][cc]AW[dd])', 'setup stones'],
    ['(;B[hh];B[ig])', "Move 2 is black's"],
    ['(;B[hh];W[hh])', 'Move 2: h8 already holds'],
    ['(;B[h8])', 'Move 1: "h8"'],
    ['(;GM[3];B[hh])', 'not Gomoku'],
    ['(;SZ[15:19])', 'square'],
    ['(;SZ[27])', 'size is 27'],
    ['(;B[hh];W[ig]);B[jf])', 'moves stand outside'],
    ['(;B[hh];Wig];B[jf])', 'broken at node 2, on line 1'],
    ['(;SZ[15];B[hh];W[ig]\n', 'before its closing'],
  ])('%j fails, and spares the games around it', (file, cause) => {
    expect(read(`(;B[aa])${file}(;GM[4];B[oo])`)).toMatchObject([
      { moves: 'a15' },
      failure(cause),
      { moves: 'o1' },
    ]);
  });
});

describe('move lists', () => {
  test.each([
    'H8I9J10PASSK11',
    'h8,i9;j10_--_k11',
    '1 h8, 2 i9, 3 j10, 4 pass, 5 k11',
    '1.h8 i9 2.j10 -- 3.k11',
    'h8\ni9\nj10\n--\nk11',
    'h8! i9? j10!! pass k11',
    'ｈ８，ｉ９，ｊ１０，pass，ｋ１１',
    'Opening: D4\nMoves: h8 i9 j10 pass k11',
    '-- Round A1 --\nh8 i9 j10 pass k11\nTable B2',
    '1. h8 i9\nWhite thought for a long time.\n2. j10 pass\n3. k11',
    'Black: h8\nWhite: i9\nBlack: j10\nWhite: pass\nBlack: k11',
  ])('%j', (file) => {
    expect(read(file)).toMatchObject([{ moves: 'h8 i9 j10 pass k11', reason: 'unknown' }]);
  });

  test.each([
    ['o15', 15],
    ['p1', 19],
    ['a20', 20],
    ['u3', 26],
  ])('%s needs size %d', (point, size) => {
    expect(read(`h8 ${point}`)).toMatchObject([{ size, moves: `h8 ${point}` }]);
  });

  const OTHER = 'g7 h8 i9 h9 h7 j10 f7 e7';
  const wrapped = (moves) => moves.replace(/((\S+ ){5})/g, '$1\n');

  test.each([
    ['one a line', `${GAME}\n${OTHER}`],
    ['one a paragraph', `${wrapped(GAME)}\n\n${wrapped(OTHER)}`],
    ['under titles', `First game\n${wrapped(GAME)}\nSecond game\n${wrapped(OTHER)}`],
    ['after labels', `Game 1: ${GAME}\nGame 2: ${OTHER}`],
    ['ended by scores', `${wrapped(GAME)}\n1-0\n${wrapped(OTHER)} 0-1`],
  ])('games stand %s', (_, file) => {
    expect(read(file)).toMatchObject([WON, { moves: OTHER }]);
  });

  test('a long file is cut into the same games throughout', () => {
    const games = read(`${wrapped(GAME)}\n\n${wrapped(OTHER)}\n\n`.repeat(200));
    expect(games.map(({ moves }) => moves)).toEqual(Array(200).fill([GAME, OTHER]).flat());
  });

  test.each([
    ['h8 i9 jj10 k11', 'Move 3: "jj10"'],
    ['hh8\ni9\nj10', 'Move 1: "hh8"'],
    ['h8\nн9\nj10', 'Move 2'],
    ['h8\ni\nj10', 'Move 2: "i"'],
    ['h8i9j1Ok11l12', 'Move 1'],
    ['1. h8 i9\n4. j10 k11', 'a move is missing'],
    ['1. h8 i9\n2. j10 k11 was the losing move', 'Move 5: "was"'],
    ['Black: h8 j10\nWhite: i9 k11', 'listed apart'],
    ['h8 i9 1-0 a1 b2 0-1', 'follows the score'],
    [`${wrapped(GAME)}\n${wrapped(OTHER)}`, 'another game'],
  ])('%j fails', (file, cause) => {
    expect(read(file, { rules: 'freestyle' })).toMatchObject([failure(cause)]);
  });
});

describe('PlayOK', () => {
  test.each([
    ['1. h8 i9 2. j10 black 3. a1 b2 4. c3', 'player2', ['player2 choose_color black']],
    ['1. h8 i9 2. j10 white 3. -- a1 4. b2 c3', 'player1', ['player2 choose_color white']],
    [
      '1. h8 i9 2. j10 a1 3. b2 -- 4. black c3',
      'player1',
      ['player2 place_two', 'player1 choose_color black'],
    ],
    [
      '1. h8 i9 2. j10 a1 3. b2 -- 4. white -- 5. c3',
      'player2',
      ['player2 place_two', 'player1 choose_color white'],
    ],
  ])('%s gives Black to %s, and the tags name seats', (text, blackSeat, steps) => {
    const [black, white, winner] =
      blackSeat === 'player1' ? ['Ann', 'Bo', 'black'] : ['Bo', 'Ann', 'white'];
    expect(read(playokOf(text))).toMatchObject([
      {
        rules: 'standard',
        opening: 'swap2',
        moves: 'h8 i9 j10 a1 b2 c3',
        playedAt: '2025-03-01',
        event: null,
        blackSeat,
        steps,
        black,
        white,
        winner,
        warnings: [],
      },
    ]);
  });

  test.each([
    ['1. h8 i9 2. j10 black 3. -- a1', '61,15', { moves: 'h8 i9 j10 pass a1' }],
    ['1. h8 i9 2. j10 -- 3. a1', '60,15', { moves: 'h8 i9 j10 pass a1', opening: 'free' }],
    ['1. h8 i9', '61,15', { moves: 'h8 i9', opening: 'swap2', winner: 'black' }],
    ['1. h8 i9 2. j10 a1 3. b2 c3', '61,15', failure('who took which colour')],
    ['1. h8 2. j10 a1 3. b2', '60,15', failure('missing')],
    ['1. e4 e5', '20', failure('not Gomoku')],
    ['1. h8 i9 0-1', '60,15', failure('Result tag')],
    ['1. h8 i9 1-0\n1. a1 b2 2. c3 d4', '60,15', failure('its own tags')],
  ])('%j as type %s', (text, type, facts) => {
    expect(read(playokOf(text, { type }))).toMatchObject([facts]);
  });

  test('games stay apart without moves, and without line ends', () => {
    const file = [playokOf('1. h8'), playokOf('').replace(/ 1-0\n/, ''), playokOf('1. a1')].join(
      '',
    );
    const games = [{ moves: 'h8' }, { moves: '' }, { moves: 'a1' }];
    expect(read(file)).toMatchObject(games);
    expect(read(file.replaceAll('\n', ''))).toMatchObject(games);
  });
});

describe('renju.net XML', () => {
  test('games are linked to their rules, players and tournament', () => {
    const shared = {
      rules: 'renju',
      event: 'Club & friends',
      playedAt: '2025-03-01',
      warnings: [],
    };
    expect(read(sample('club.rif'))).toMatchObject([
      { ...WON, ...shared, opening: 'rif', round: '1', black: 'Ann Müller', white: 'Bo Li' },
      {
        ...shared,
        opening: 'taraguchi10',
        black: 'Bo Li',
        winner: null,
        reason: 'recorded',
        note: 'agreed',
      },
    ]);
  });

  const TEN = 'a1 a2 a3 a4 a5 a6 a7 a8 a9';
  test.each([
    [
      'RIF',
      'swap="R" alt="g7"',
      'rif',
      'player2 choose_color black; player2 offer i10,g7; player1 select i10',
    ],
    [
      'RIF',
      'alt="5: G7, i10"',
      'rif',
      'player2 choose_color white; player1 offer i10,g7; player2 select i10',
    ],
    [
      'Yamaguchi',
      'swap="+" alt="g7,g8"',
      'yamaguchi',
      'player1 declare 3; player2 choose_color black; player2 offer i10,g7,g8; player1 select i10',
    ],
    [
      'Soosyrv-8',
      'swap="-R" alt="g7"',
      'soosyrv8',
      'player2 choose_color white; player2 declare 2; player1 choose_color white; player2 offer i10,g7; player1 select i10',
    ],
    [
      'Taraguchi-10',
      'swap="R"',
      'taraguchi10',
      'player2 choose_color black; player2 choose_color black; player1 choose_color white; player2 choose_color black; player1 choose_color white',
    ],
    [
      'Taraguchi-10',
      `swap="--R" alt="${TEN}"`,
      'taraguchi10',
      `player2 choose_color white; player1 choose_color black; player2 choose_color black; player2 offer i10,${TEN.replaceAll(' ', ',')}; player1 select i10`,
    ],
    ['Gomoku - Swap2', 'swap="R"', 'swap2', 'player2 choose_color black'],
  ])(
    '%s with %s is rebuilt, and the names keep their final colours',
    (rule, attributes, opening, steps) => {
      expect(read(rifOf(rifGame(GAME, attributes), rule))).toMatchObject([
        { ...WON, opening, steps: steps.split('; '), black: 'Ann Müller', warnings: [] },
      ]);
    },
  );

  test.each([
    ['RIF', GAME, 'alt="forgotten"'],
    ['Tarannikov', GAME, ''],
    ['Yamaguchi', 'a1 b2 c3', ''],
    ['Yamaguchi', 'h8 i9 j10 i8 pass a1', ''],
  ])('%s with %s %s keeps its stones alone', (rule, moves, attributes) => {
    expect(read(rifOf(rifGame(moves, attributes), rule))).toMatchObject([
      { moves, opening: 'free', black: 'Ann Müller', warnings: ['opening_not_rebuilt'] },
    ]);
  });

  test.each([
    ['1', 'black', 'recorded'],
    ['0.0', 'white', 'recorded'],
    ['0,5', null, 'recorded'],
    ['1/2', null, 'recorded'],
    ['', null, 'unknown'],
  ])('bresult %j, with no moves', (score, winner, reason) => {
    expect(read(rifOf(rifGame('', `bresult="${score}"`)))).toMatchObject([{ winner, reason }]);
  });

  test.each([
    ['<game rule="7"><move>h8</move><info>this & that</info></game>', { note: 'this & that' }],
    ['<game rule="7"><move>h8 i9</move>', { moves: 'h8 i9' }],
    ['<game rule="7"><moves>h8</moves></game>', failure('no <move>')],
    ['<game rule="7"><move>h8 <b>i9</b> j10</move></game>', failure('among the moves')],
    ['<game bresult="1 alt="g7"><move>h8</move></game>', failure('closing quote')],
  ])('%s spares the next game', (game, facts) => {
    expect(read(rifOf(game + rifGame('h8 h9')))).toMatchObject([facts, { moves: 'h8 h9' }]);
  });

  test('tables may come last, and joined files keep their own', () => {
    const late = `<database>${rifGame('h8')}<rule id="7" name="Gomoku"/><player id="1" name="Cy"/></database>`;
    expect(read(TEXTS.rif + late)).toMatchObject([
      { black: 'Ann Müller' },
      { black: 'Cy', rules: 'standard' },
    ]);
  });

  test('a file that is cut off keeps its whole games', () => {
    const file = rifOf(rifGame('h8') + rifGame('h8 h9 h10'));
    expect(read(file.slice(0, file.indexOf(' h10')))).toMatchObject([
      { moves: 'h8' },
      failure('ends inside <move>'),
    ]);
  });
});

describe('C5', () => {
  test.each([
    ['{{C5}[甲][乙][后手胜];B(H,8)MARK[1];W(I,9)}', { black: '甲', winner: 'white' }],
    ['[C5][甲][乙][和棋];B(H,8);W(I,9)', { winner: null, reason: 'recorded' }],
    ['{[C5][先手胜];B（H，8）;W(I,9)}', { black: null, winner: 'black' }],
    ['{[C5][B][W];B(H,8);W(I,9)}', { black: 'B', white: 'W', reason: 'unknown' }],
    ['My games\nB(H,8);W(I,9)', {}],
  ])('%s', (file, facts) => {
    expect(read(file)).toMatchObject([{ rules: 'renju', moves: 'h8 i9', ...facts }]);
  });

  test.each([
    ['B(H,8);B(I,9)', 'Move 2'],
    ['B(H,8);W(I9);B(J,10)', 'Move 2'],
    ['B(H,8);W[I,9]', 'Move 2'],
  ])('%s fails, and spares the next game', (moves, cause) => {
    expect(read(`{[C5][a][b];${moves}}${TEXTS.c5}`)).toMatchObject([failure(cause), WON]);
  });
});

describe('JSON', () => {
  const game = '{"moves":["h8"]}';

  test.each([`${game}\n${game}\n`, `[${game},${game}]`])('%j holds two games', (file) => {
    expect(read(file)).toMatchObject([{ moves: 'h8' }, { moves: 'h8' }]);
  });

  test.each([
    ['{"moves":["h8",', 'cut off'],
    ['{"moves":["h8",]}', 'broken'],
    ['{"moves":["h8",9]}', 'moves.1'],
    ['{"formatVersion":2,"moves":[]}', 'newer'],
    ['{"rules":"caro","size":15,"moves":["h8"],"events":[]}', 'disagree'],
  ])('%s fails, and spares the next line', (line, cause) => {
    expect(read(`${line}\n${game}`)).toMatchObject([failure(cause), { moves: 'h8' }]);
  });

  test('only the referee can say that a game ended by five', () => {
    const end = { type: 'end', player: 'player1', result: { winner: 'white', reason: 'five' } };
    const file = JSON.stringify({ rules: 'caro', size: 15, moves: [], events: [end] });
    expect(read(file)).toMatchObject([{ winner: 'white', reason: 'recorded' }]);
  });
});
