import { readNameList } from '../../src/web/tournaments/name-list';

const read = (text) =>
  readNameList(text, 100).map((line) => line['entry'] ?? line['fault'] ?? 'header');
const ADA = { name: 'Ada Lee', rating: 1800 };
const ZHANG = { name: '张三', rating: 1800 };

test.each([
  'Ada Lee, 1800',
  'Ada Lee,1800,',
  'Ada Lee; 1800',
  'Ada Lee: 1800',
  'Ada Lee - 1800',
  'Ada Lee 1800',
  'Ada Lee (1800)',
  'Ada Lee [1800]',
  'Ada Lee (1,800)',
  'Ada Lee, 1799.6',
  '"Ada Lee",1800',
  '\ufeff  Ada\u00a0\u3000Lee \u200b 1800 ',
  '1. Ada Lee 1800',
  '1.Ada Lee 1800',
  '12) Ada Lee (1800)',
  '(3) Ada Lee, 1800',
  '#4 Ada Lee 1800',
  '5 Ada Lee 1800',
  '6 - Ada Lee - 1800',
  '7,Ada Lee,1800',
  '- Ada Lee 1800',
  '• Ada Lee 1800',
  'Ada Lee\t1800',
  'Ada Lee\t1,800\t\t',
  '1800\tAda Lee',
  '8\tAda Lee\t1800',
  '9.\tAda Lee (1800)',
  '\tAda Lee\t\t1800',
])('%j is a name with a rating', (line) => {
  expect(read(line)).toEqual([ADA]);
});

test.each([
  '张三，１８００',
  '张三\u30001800',
  '张三1800',
  '张三（１８００）',
  '1、张三 1800',
  '１．张三：1800',
  '2张三 1800',
  '（3）张三、1800',
  '① 张三 1800',
  '5．张三（1800分）',
  '张三，1800分',
])('%j is a Chinese name with a rating', (line) => {
  expect(read(line)).toEqual([ZHANG]);
});

test.each([
  'Lee, Bo',
  'Player 2',
  'R2D2',
  'ada1990',
  'J. R. Smith Jr.',
  'Anne-Marie O’Neil',
  'Bo (the elder)',
  '王伟（小）',
  '欧阳 建国',
  '王 小 明',
  '山田 太郎 三段',
  'مريم أحمد',
  '<img src=x>',
  '=1+1',
])('%j is a name as it stands', (name) => {
  expect(read(`Cy\n${name}`)).toEqual([{ name: 'Cy' }, { name }]);
});

test.each([
  ['Lee, Bo, 1650', { name: 'Lee, Bo', rating: 1650 }],
  ['Lee, Bo\t1650', { name: 'Lee, Bo', rating: 1650 }],
  ['"Agent 007"', { name: 'Agent 007' }],
  ['“50 Cent” 1200', { name: '50 Cent', rating: 1200 }],
  ['Bo, 0', { name: 'Bo', rating: 0 }],
  ['Bo\t-', { name: 'Bo' }],
  ['Player, 1800', { name: 'Player', rating: 1800 }],
  ['@ren', { account: 'ren' }],
])('%j is read as %j', (line, entry) => {
  expect(read(line)).toEqual([entry]);
});

test.each([
  ['1800', 'noName'],
  ['3.', 'noName'],
  ['-----', 'noName'],
  ['4\t\t1800', 'noName'],
  ['x'.repeat(101), 'tooLong'],
  ['Ada, 18OO', 'badRating'],
  ['Ada, 13800138000', 'badRating'],
  ['Ada 13800138000', 'numbers'],
  ['Ada 1800 1750', 'numbers'],
  ['Ada 1800 Tallinn', 'numbers'],
  ['Ada, 1,800', 'numbers'],
  ['Ada, Bo, Cy', 'severalNames'],
  ['张三、李四', 'severalNames'],
  ['张三，李四', 'severalNames'],
  ['张三 李四 王五', 'severalNames'],
  ['Ada\tTallinn\t1800', 'columns'],
  ['Ada\t1990\t1800', 'columns'],
])('%j is not guessed at', (line, fault) => {
  expect(read(line)).toEqual([fault]);
});

test('lines keep their numbers, whatever ends them and however many are blank', () => {
  const lines = readNameList('\ufeffAda\r\n\r\n \t\u3000\rBo\n,,\nCy\n', 100);
  expect(lines.map(({ index, text }) => `${index} ${text}`)).toEqual(['0 Ada', '3 Bo', '5 Cy']);
});

test.each([
  ['Name\nAda Lee 1800', ADA],
  ['Players:\n1. Ada Lee, 1800', ADA],
  ['No. Name Rating\n1 Ada Lee 1800', ADA],
  ['Name,Rating\nAda Lee,1800', ADA],
  ['Name,Rating\nLee, Bo,1650', { name: 'Lee, Bo', rating: 1650 }],
  ['Name,Club,Rating\n"Lee, Bo",Tallinn,', { name: 'Lee, Bo' }],
  ['Name;Club;Elo\n"Ada Lee";Tallinn;1800', ADA],
  ['#\tRating\tBorn\tFirst name\tSurname\n1\t1800\t1990\tAda\tLee', ADA],
  ['\tName\tClub\tRating\n1\tBo\t\t', { name: 'Bo' }],
  ['序号\t姓名\t单位\t等级分\n1\t张三\t北京\t1800', ZHANG],
  ['Timestamp\tYour full name\tYour rating (if any)\n1/2/2026\tAda Lee\t1800', ADA],
  ['Name\tName (Chinese)\tRating (old)\tRating\nAda Lee\t李艾达\t1500\t1800', ADA],
  ['参赛名单：\n1、张三 1800', ZHANG],
])('the header of %j is skipped, and names the columns', (text, entry) => {
  expect(read(text)).toEqual(['header', entry]);
});

test("a sheet's title above its header, and its total, are no entrants", () => {
  const sheet = 'Spring open\t\n\t\nName\tRating\nAda Lee\t1800\nTotal\t1800';
  expect(read(sheet)).toEqual(['header', 'header', ADA, 'header']);
  expect(read('Ada Lee 1800\nPlayer')).toEqual([ADA, { name: 'Player' }]);
});

test.each([
  ['Ada Lee 1,800', ADA],
  ['Ada Lee 1.800', ADA],
  ['七、张三　１８００分', ZHANG],
  ['张三\t无', { name: '张三' }],
  ['Sam (unrated)', { name: 'Sam' }],
  ['Sam, unrated', { name: 'Sam' }],
  ['Li Na 1700?', 'numbers'],
])('%j is read as %j', (line, reading) => {
  expect(read(line)).toEqual([reading]);
});

test.each(['Players for Thursday:', '#接龙'])('a first line %j is a title', (title) => {
  expect(read(`${title}\n1. Ada Lee 1800`)).toEqual(['header', ADA]);
});

test("the description of a WeChat sign-up list is skipped, and no other list's first lines are", () => {
  const names = '\n1.Ada Lee 1800\n2. 张三 1800';
  expect(read(`#接龙\n周六比赛报名\n例 李四 1500${names}`)).toEqual([
    'header',
    'header',
    'header',
    ADA,
    ZHANG,
  ]);
  expect(read(`Bo\nCy${names}`)).toEqual([{ name: 'Bo' }, { name: 'Cy' }, ADA, ZHANG]);
});
