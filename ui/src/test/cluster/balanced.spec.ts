import { expect } from '@playwright/test';
import { expectAccessible, field, figure, press, save, test, visit } from '../stories/story';

// FleetIT starts the broker, three nodes and nginx, which gives each request to the next node.
const { MILLRACE_URL = '', MILLRACE_PASSWORD = '', MILLRACE_PICTURE } = process.env;

test('log in and edit through a proxy that alternates between nodes', async ({ page, expectedErrors }) => {
  expectedErrors.push(/401 /);
  const upstreams = new Set<string | undefined>();
  page.on('response', (response) => {
    if (response.url().includes('/api/') && response.ok()) upstreams.add(response.headers()['x-upstream']);
  });

  await page.goto(MILLRACE_URL);
  await field(page, 'User').fill('ada');
  await field(page, 'Password').fill(MILLRACE_PASSWORD);
  await press(page, 'Log in');

  await figure(page, 'store').click();
  await press(page, 'Settings');
  for (const folder of ['first', 'second', 'from-the-browser']) {
    await field(page, 'directory').fill(folder);
    await save(page);
  }
  await page.reload();
  await expect(field(page, 'directory')).toHaveValue('from-the-browser');

  await visit(page, 'Nodes');
  for (const name of ['alpha', 'beta', 'gamma']) {
    await expect(page.getByRole('row', { name })).toContainText('Up');
  }
  await expectAccessible(page);
  if (MILLRACE_PICTURE) await page.screenshot({ path: MILLRACE_PICTURE });

  await press(page, 'Log out');
  await expect(field(page, 'Password')).toBeVisible();
  expect(upstreams.size).toBe(3);
});
