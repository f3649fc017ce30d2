import { expect } from '@playwright/test';
import { Millrace } from './Millrace';
import { expectAccessible, field, figure, panel, press, save, test, visit } from './story';

const MARKUP = '<img src=x onerror=alert(1)>';
const USES = Array.from(
  { length: 24 },
  (_, index) => `  app${index}: {template: ingest, parameters: {app: a${index}}}`,
);
const FLOW = `
templates:
  ingest:
    processors:
      collect: {type: GenerateFlowFile, text: "#{app}", every: 1h}
      end: {type: Discard, from: collect}
groups:
  orders:
    processors:
      read: {type: SpoolFiles, directory: in}
      convert:
        type: ConvertRecord
        from: read
        reader: {type: CSVReader, schema: 'id long, amount long, note string'}
        writer: {type: JSONWriter, layout: lines}
      store: {type: PutFile, from: convert, directory: out, conflict: append}
  stalled:
    processors:
      make: {type: GenerateFlowFile, size: 100 KB, batch-size: 10}
      "${MARKUP}": {type: UpdateAttribute, from: {processor: make, max-count: 5}}
      write: {type: PutFile, from: {processor: "${MARKUP}", max-count: 5}, directory: late, cron: "0 0 0 1 1 ? 2099"}
${USES.join('\n')}
`;

let node: Millrace;

test.beforeAll(async () => {
  const orders = `id,amount,note\n1,10,good\n2,12.5,${MARKUP}\n`;
  node = new Millrace({ 'flow.yaml': FLOW, 'in/orders.csv': orders });
  await node.start('flow.yaml');
});

test.afterAll(() => node.remove());

test('follow a bad row to its source file, fix the setting and retry it', async ({ page }) => {
  await page.goto(node.url);
  await expect(figure(page, 'orders')).toContainText('1 failed');
  await figure(page, 'orders').click();
  await figure(page, 'convert').click();
  await page.getByRole('link', { name: '1 failed FlowFile' }).click();
  await page
    .getByRole('row', { name: /amount.*12\.5|12\.5.*amount/ })
    .getByRole('button')
    .click();
  await expect(panel(page).locator('pre')).toContainText(`2,12.5,${MARKUP}`);
  await press(page, 'Hex');
  await expect(panel(page).locator('pre')).toContainText('00000000');
  await expectAccessible(page);

  await page.getByRole('link', { name: 'Lineage' }).click();
  await expect(page.getByRole('table', { name: 'Came from' })).toContainText('in/orders.csv');
  await figure(page, 'Receive orders/read').click();
  await press(page, 'Table');
  await expect(panel(page).getByRole('cell')).toHaveText(['1', '10', 'good', '2', '12.5', MARKUP]);
  await expectAccessible(page);

  await visit(page, 'Queues');
  await page.getByRole('link', { name: 'Open settings' }).click();
  await page
    .getByRole('group', { name: 'reader' })
    .getByLabel('schema', { exact: true })
    .fill('id long, amount double, note string');
  await save(page);
  await visit(page, 'Queues');
  await press(page, 'Retry all');
  await expect(page.getByText('This queue is empty.')).toBeVisible();
  await expect.poll(() => node.output('out')).toContain('{"id":2,"amount":12.5');

  await page.goto(`${node.url}/#/provenance?processor=orders/convert&filename=orders.csv`);
  await expect(page.getByRole('table', { name: 'Went to' })).toContainText('out/orders.csv');
  await page.getByRole('table', { name: 'Events' }).getByRole('button').last().click();
  await press(page, 'Replay');
  await page.getByRole('dialog').getByRole('button', { name: 'Replay' }).click();
  await expect.poll(() => node.output('out').match(/"id":1,/g)).toHaveLength(2);
});

test('find the bottleneck of a stalled flow', async ({ page }) => {
  await page.emulateMedia({ colorScheme: 'dark' });
  await page.goto(node.url);
  await expect(figure(page, 'stalled')).toContainText('Bottleneck');
  await expect(figure(page, 'orders')).not.toContainText('Bottleneck');
  await page.getByRole('link', { name: 'The bottleneck is stalled/write' }).click();
  await expect(figure(page, 'write')).toContainText('Bottleneck');
  await expect(figure(page, MARKUP)).toContainText(`${MARKUP}UpdateAttributeBack pressure`);
  await expect(panel(page)).toContainText('only when its schedule fires');
  await expectAccessible(page);

  await visit(page, 'Health');
  await expect(page.getByRole('region', { name: 'findings' })).toContainText('stalled/write');
  await expect(field(page, 'archive.max-age')).toHaveValue('12h');
  await expectAccessible(page);

  await visit(page, 'Summary');
  await press(page, 'Connections');
  await press(page, 'Fill');
  await expect(page.getByRole('table', { name: 'Connections' }).getByRole('row').nth(1)).toContainText('stalled/');
  await expect(page.locator('.chart canvas')).toHaveCount(4);
  await expectAccessible(page);
});

test('page through large content, and empty its queue', async ({ page }) => {
  await page.goto(`${node.url}/#/canvas?group=stalled&processor=stalled/make`);
  await press(page, 'Stop');
  await expect(figure(page, 'make')).toContainText('Stopped');
  await page.goto(`${node.url}/#/queues?path=stalled/write&kind=input`);
  await page.getByRole('table', { name: 'FlowFiles' }).getByRole('button').first().click();
  await panel(page).getByRole('button', { name: 'Next page' }).click();
  await expect(panel(page)).toContainText('Bytes 32,768 to 65,536 of 102,400');
  await press(page, 'Close');
  await press(page, 'Empty queue');
  await page.getByRole('dialog').getByRole('button', { name: 'Empty queue' }).click();
  await expect(page.getByText(/Dropped \d+ FlowFile/)).toBeVisible();
});

test('see the uses of a template as one table, search, and switch to Korean', async ({ page }) => {
  await page.goto(node.url);
  await figure(page, 'ingest').click();
  await expect(page.getByRole('table', { name: 'Uses of ingest' }).getByRole('link')).toHaveCount(24);
  await expectAccessible(page);

  await page.keyboard.press('/');
  await page.keyboard.type('app17/coll');
  await expectAccessible(page);
  await page.keyboard.press('Enter');
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('app17');

  await press(page, '한국어');
  await page.reload();
  await expect(panel(page)).toHaveAccessibleName('collect');
  await expect(page.getByRole('button', { name: '프로세서 추가' })).toBeVisible();
});
