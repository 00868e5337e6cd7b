import { MAX_UPLOADS_AT_ONCE } from '../../src/http/upload-slots';
import { freshFolder } from '../support/database';
import { serve } from '../support/process';

const repeat = (count, make) => Array.from({ length: count }, (_, index) => make(index)).join('');
const LONG = 'x'.repeat(10_000);

/** Files of about 4 MB, in the shapes that take the most memory to read. */
const FILES = {
  'long SGF values': repeat(400, (index) => `(;PB[p${index}]GC[${LONG}];B[hh])`),
  'one SGF game': `(;B[hh]${repeat(400, () => `;GC[${LONG}]`)})`,
  'XML tables': `<database>${repeat(400, (id) => `<player id="${id}" name="${LONG}"/>`)}<game><move>h8</move></game></database>`,
};

test('eight uploads at once fit in a small heap, whatever their shape', async () => {
  const { client } = await serve(freshFolder(), { NODE_OPTIONS: '--max-old-space-size=128' });
  for (const [shape, file] of Object.entries(FILES)) {
    const uploads = Array.from({ length: MAX_UPLOADS_AT_ONCE }, () =>
      client.post('/games/import', file),
    );
    const statuses = (await Promise.all(uploads)).map(({ status }) => status);
    expect([shape, statuses]).toEqual([shape, Array(MAX_UPLOADS_AT_ONCE).fill(201)]);
  }
}, 180_000);
