import { expect, type Page } from '@playwright/test';
import { Millrace } from './Millrace';
import { expectAccessible, field, figure, press, save, test } from './story';

const PASSWORD = 'a long enough password';
const OPTIONS = ['--set', 'auth.always=true', '--set', 'web.proxy.prefix=/tools/millrace'];
const AGENT = `
a.sources = r
a.channels = c
a.sinks = k
a.sources.r.type = spooldir
a.sources.r.spoolDir = in
a.sources.r.channels = c
a.channels.c.type = memory
a.sinks.k.type = file_roll
a.sinks.k.sink.directory = out
a.sinks.k.channel = c
`;

let node: Millrace;

test.beforeAll(async () => {
  node = new Millrace({ 'agent.conf': AGENT, 'in/.keep': '' });
  node.addUser('ada', 'admin', PASSWORD);
  await node.start('agent.conf', ...OPTIONS);
});

test.afterAll(() => node.remove());

async function logIn(page: Page, user: string, password: string) {
  await field(page, 'User').fill(user);
  await field(page, 'Password').fill(password);
  await press(page, 'Log in');
}

test('under a path prefix, log in, lose the node with a form half filled, and hand over to a viewer', async ({
  page,
  context,
  expectedErrors,
}) => {
  expectedErrors.push(/401 /, /net::ERR_/);
  await page.goto(`${node.url}/tools/millrace/#/canvas?processor=sinks/k&tab=settings`);
  await logIn(page, 'ada', 'wrong');
  await expect(page.getByRole('alert')).toBeVisible();
  await expectAccessible(page);
  await logIn(page, 'ada', PASSWORD);

  await expect(field(page, 'directory')).toBeDisabled();
  await press(page, 'Save as YAML');
  await field(page, 'directory').fill('half typed');
  await node.kill();
  await expect(page.getByText('No connection to Millrace')).toBeVisible();
  await press(page, 'YAML');
  await expect(page.getByRole('textbox', { name: 'YAML' })).toContainText('sinks:');
  await page.goBack();
  await press(page, 'Add group');
  await field(page, 'Name').fill('half named');
  // As when the login runs out.
  await context.clearCookies();
  await node.start('agent.yaml', ...OPTIONS);
  await logIn(page, 'ada', PASSWORD);
  await expect(page.getByText('No connection to Millrace')).toBeHidden();
  await expect(field(page, 'Name')).toHaveValue('half named');
  await press(page, 'Cancel');
  await expect(field(page, 'directory')).toHaveValue('half typed');
  await save(page);
  expect(node.read('agent.yaml')).toContain('half typed');
  expect(node.read('agent.conf')).toBe(AGENT);

  await page.getByRole('link', { name: 'Administration' }).click();
  await press(page, 'Users');
  await press(page, 'Add user');
  await field(page, 'Name').fill('vic');
  await field(page, 'New password').fill(PASSWORD);
  await press(page, 'Save');
  await expect(page.getByRole('row', { name: 'vic Viewer' })).toBeVisible();
  await expectAccessible(page);

  await press(page, 'Log out');
  await logIn(page, 'vic', PASSWORD);
  await page.getByRole('link', { name: 'Canvas' }).click();
  await figure(page, 'sinks/k').click();
  await press(page, 'Settings');
  await expect(field(page, 'directory')).toBeDisabled();
  await expect(page.getByRole('button', { name: /Add processor|Stop|Save/ })).toHaveCount(0);
});
