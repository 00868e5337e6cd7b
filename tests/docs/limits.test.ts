import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { VARIABLE_NAMES } from '../../src/cli/config';
import { ROOT } from '../support/process';
import { startTestServer } from '../support/server';

test('the manual names every setting and every published limit', async () => {
  const page = readFileSync(join(ROOT, 'docs/operating.md'), 'utf8');
  const { limits } = await (await startTestServer()).read('/rules');
  const names = [...VARIABLE_NAMES, ...Object.keys(limits)];
  expect(names.filter((name) => !page.includes(`\`${name}\``))).toEqual([]);
});
