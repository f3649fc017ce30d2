import { expect, test } from 'vitest';
import { rank } from '../../main/components/rank';
import { hexDump } from '../../main/content/hex';
import { formats } from '../../main/i18n/formats';

test('sizes are in the units of flow files', () => {
  expect([0, 0.4, 1023, 1536, 2 ** 30].map(formats('en').bytes)).toEqual(['0 B', '0 B', '1,023 B', '1.5 KB', '1 GB']);
});

test('a hex dump counts from the start of its page', () => {
  expect(hexDump(btoa('a\n\xff'), 4096)).toMatch(/^00001000 {2}61 0a ff +a\.\.$/);
});

test('a match of the name comes before one of the description', () => {
  const items = [
    { name: 'PutHDFS', detail: 'Writes a file' },
    { name: 'PutKudu', detail: 'Writes rows' },
    { name: 'PutFile', detail: '' },
  ];
  expect(rank(items, 'FILE').map(({ name }) => name)).toEqual(['PutFile', 'PutHDFS']);
});
