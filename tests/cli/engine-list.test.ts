import { writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { parseConfig } from '../../src/cli/config';
import { freshFolder } from '../support/database';

const folder = freshFolder();
const program = join(folder, 'an engine=1');
const data = join(folder, 'weights');
writeFileSync(program, '', { mode: 0o755 });
writeFileSync(data, '', { mode: 0o644 });

const enginesOf = (text) => [...parseConfig({ ENGINES: text }).ENGINES];

test('ENGINES is empty by default', () => {
  expect([enginesOf(undefined), enginesOf(' , ')]).toEqual([[], []]);
});

test('ENGINES gives whole paths by name', () => {
  expect(enginesOf(` rapfi = ${program} ,v2.1-b=${relative('.', program)},`)).toEqual([
    ['rapfi', program],
    ['v2.1-b', program],
  ]);
});

test.each([
  ['no path', 'rapfi=', 'expected name=path'],
  ['no name', `=${program}`, 'expected name=path'],
  ['a space in a name', `my engine=${program}`, 'expected name=path'],
  ['a name twice', `a=${program},a=${program}`, 'a is listed twice'],
  ['a missing file', `a=${folder}/none`, 'not an executable file'],
  ['a folder', `a=${folder}`, 'not an executable file'],
  ['a data file', `a=${data}`, 'not an executable file'],
  ['arguments', `a=${program} --fast`, 'not an executable file'],
])('ENGINES with %s is refused', (_, text, complaint) => {
  expect(() => enginesOf(text)).toThrow(new RegExp(`^ENGINES is not valid: .*${complaint}`));
});
