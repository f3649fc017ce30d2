import { expect, type Page } from '@playwright/test';
import { Millrace } from './Millrace';
import { expectAccessible, field, figure, panel, press, save, test, visit } from './story';

// The stories work on one flow, each from where the last left it.
test.describe.configure({ mode: 'serial' });

let node: Millrace;

test.beforeAll(async () => {
  node = new Millrace({ 'flow.yaml': '# Keep this comment.\nprocessors: {}\n', 'in/app.log': 'INFO up\nERROR disk\n' });
  await node.start('flow.yaml');
});

test.afterAll(() => node.remove());

async function choose(page: Page, search: string, type: string) {
  await press(page, 'Add processor');
  await page.getByRole('dialog').getByRole('combobox').fill(search);
  await page.getByRole('option', { name: type }).click();
}

async function add(page: Page, name: string) {
  await field(page, 'Name').fill(name);
  await press(page, 'Add');
  await expect(panel(page).getByRole('heading', { name, exact: true })).toBeVisible();
}

test('build a flow from nothing and see its output', async ({ page }) => {
  await page.goto(node.url);
  await choose(page, 'spool', 'SpoolFiles');
  await field(page, 'directory').fill('in');
  await expectAccessible(page);
  await add(page, 'read');

  await choose(page, 'regular expression lines', 'MatchLines');
  await expect(field(page, 'Input')).toHaveValue('read');
  await field(page, 'pattern').fill('ERROR(');
  await expect(field(page, 'pattern')).toHaveAccessibleDescription(/Unclosed group/i);
  await field(page, 'pattern').fill('ERROR');
  await add(page, 'errors');

  await choose(page, 'putfile', 'PutFile');
  await field(page, 'Input').selectOption('');
  await field(page, 'directory').fill('out');
  await add(page, 'store');

  await figure(page, 'errors').locator('.source').dragTo(figure(page, 'store').locator('.target'));
  await expect(field(page, 'Relationship')).toHaveValue('matched');
  await page.getByRole('dialog').getByRole('button', { name: 'Connect' }).click();
  await expect(figure(page, 'Connection from errors to store')).toBeAttached();

  await figure(page, 'read').click();
  await press(page, 'Enable and start');
  await expect.poll(() => node.output('out')).toBe('ERROR disk\n');
  expect(node.read('flow.yaml')).toContain('# Keep this comment.');

  await press(page, 'Stop');
  await expect(figure(page, 'read')).toContainText('Stopped');
  node.write('in/late.log', 'ERROR late\n');
  await expect(async () => {
    // A file is left alone while it may still be growing.
    await press(page, 'Run once');
    await expect.poll(() => node.output('out'), { timeout: 1000 }).toBe('ERROR disk\nERROR late\n');
  }).toPass();

  await visit(page, 'Provenance');
  await field(page, 'Event').selectOption('Send');
  const sent = page.getByRole('table', { name: 'Events' }).getByRole('row', { name: 'Send store app.log' });
  await expect(async () => {
    await page.getByRole('search').getByRole('button').click();
    await expect(sent).toBeVisible({ timeout: 1000 });
  }).toPass();
  await sent.getByRole('button').click();
  await expect(panel(page).locator('pre')).toHaveText('ERROR disk');
  await expectAccessible(page);
});

test('preview unsaved settings, and save, undo and redo them by keyboard', async ({ page }) => {
  await page.goto(node.url);
  await figure(page, 'errors').press('Enter');
  await press(page, 'Settings');
  await field(page, 'pattern').fill('WARN');
  await press(page, 'Preview');
  await field(page, 'Pasted text').fill('WARN slow\nERROR disk');
  await press(page, 'Run preview');
  const matched = page.getByRole('region', { name: 'Result' }).locator('.section', { hasText: /^matched/ });
  await expect(matched.locator('pre')).toHaveText('WARN slow');
  expect(node.read('flow.yaml')).not.toContain('WARN');

  await press(page, 'Settings');
  await save(page);
  await figure(page, 'errors').press('Control+z');
  await expect(field(page, 'pattern')).toHaveValue('ERROR');
  await expect(page.getByRole('button', { name: 'Redo' })).toBeEnabled();
  await press(page, 'Redo');
  await expect(field(page, 'pattern')).toHaveValue('WARN');
  expect(node.read('flow.yaml')).toContain('WARN');
});

test('edit from two tabs', async ({ page, context, expectedErrors }) => {
  expectedErrors.push(/409 .*\/flow(\/check)?$/);
  const other = await context.newPage();
  for (const tab of [page, other]) await tab.goto(`${node.url}/#/canvas?processor=store&tab=settings`);

  await field(page, 'directory').fill('first');
  await field(other, 'conflict').selectOption('replace');
  await save(page);
  await save(other);
  await expect(field(page, 'conflict')).toHaveValue('replace');
  await expect(field(other, 'directory')).toHaveValue('first');

  await field(page, 'directory').fill('mine');
  await field(other, 'directory').fill('theirs');
  await save(other);
  await press(page, 'Save');
  await expect(page.getByRole('dialog').getByRole('cell')).toHaveText([/directory$/, 'first', 'theirs', 'mine']);
  await expectAccessible(page);
  await press(page, 'Save mine');
  await expect(field(other, 'directory')).toHaveValue('mine');
  expect(node.read('flow.yaml')).toMatch(/directory: mine[^]*conflict: replace/);
});

test('edit the YAML, then restore an earlier revision', async ({ page }) => {
  await page.goto(node.url);
  await press(page, 'YAML');
  const editor = page.getByRole('textbox', { name: 'YAML' });
  const text = node.read('flow.yaml');
  await editor.fill(text.replace('MatchLines', 'MatchLine'));
  await expect(panel(page)).toContainText(/Line \d+: .*Did you mean 'MatchLines'/);
  await expectAccessible(page);
  await editor.fill(text.replace('WARN', 'FATAL'));
  await save(page);

  await visit(page, 'History');
  await expect(page.getByRole('table', { name: 'Changes' }).getByRole('cell')).toHaveText([
    /pattern$/,
    'WARN',
    'FATAL',
  ]);
  await expectAccessible(page);
  await page.getByRole('navigation', { name: 'History' }).getByRole('link').nth(1).click();
  await press(page, 'Restore');
  await page.getByRole('dialog').getByRole('button', { name: 'Restore' }).click();
  await expect.poll(() => node.read('flow.yaml')).toBe(text);
});

test('add a parameter, a service and a limit; rename and remove a processor', async ({ page }) => {
  await page.goto(node.url);
  await press(page, 'Parameters and services');
  await field(page, 'New name in Parameters').fill('columns');
  await press(page, 'Add to Parameters');
  await field(page, 'columns').fill('level string');
  await save(page);

  await press(page, 'Services');
  await press(page, 'Add service');
  await page.getByRole('option', { name: /^CSVReader/ }).click();
  await field(page, 'schema').fill('#{columns}');
  await press(page, 'Add');
  await expect(page.getByRole('link', { name: 'csv-reader' })).toBeVisible();

  await choose(page, 'convertrecord', 'ConvertRecord');
  await field(page, 'Input').selectOption('errors.unmatched');
  await field(page, 'reader').selectOption('csv-reader');
  await field(page, 'writer').selectOption('JSONWriter');
  await add(page, 'convert');
  await panel(page).getByRole('link', { name: 'errors unmatched' }).click();
  await press(page, 'Settings');
  await field(page, 'max-count').fill('77');
  await save(page);

  await figure(page, 'convert').click();
  await press(page, 'Rename');
  await field(page, 'Name').fill('to-json');
  await page.keyboard.press('Enter');
  await expect(panel(page)).toHaveAccessibleName('to-json');
  expect(node.read('flow.yaml')).toMatch(/to-json:[^]*max-count: .?77[^]*reader: csv-reader[^]*type: JSONWriter/);
  await press(page, 'Remove to-json');
  await expect(figure(page, 'to-json')).toBeHidden();
  expect(node.read('flow.yaml')).not.toContain('ConvertRecord');
});

test('a moved node stays put', async ({ page }) => {
  await page.goto(node.url);
  const place = () => figure(page, 'store').evaluate((element) => element.style.transform);
  const before = await place();
  const kept = page.waitForResponse(/positions$/);
  await figure(page, 'store').hover();
  await page.mouse.down();
  await page.mouse.move(900, 600, { steps: 3 });
  await page.mouse.up();
  await kept;
  const moved = await place();
  expect(moved).not.toBe(before);
  await page.reload();
  await expect.poll(place).toBe(moved);
  await press(page, 'Arrange automatically');
  await expect.poll(place).toBe(before);
});
