import { AxeBuilder } from '@axe-core/playwright';
import { test as base, expect, type Page } from '@playwright/test';

/** Every story fails on a console error, and on a request that leaves the address at which the canvas was opened. */
export const test = base.extend<{ expectedErrors: RegExp[] }>({
  // The browser itself logs every refused request, so a story that provokes one lists it here.
  expectedErrors: [
    async ({ context }, use) => {
      const expected: RegExp[] = [];
      const faults: string[] = [];
      let home: string | undefined;
      context.on('console', (message) => {
        if (message.type() === 'error') faults.push(`${message.text()} at ${message.location().url}`);
      });
      context.on('weberror', (error) => faults.push(String(error.error().stack)));
      context.on('request', (request) => {
        home ??= new URL('.', request.url()).href;
        if (!request.url().startsWith(home)) faults.push(`A request went to ${request.url()}`);
      });
      await use(expected);
      expect(faults.filter((fault) => !expected.some((pattern) => pattern.test(fault)))).toEqual([]);
    },
    { auto: true },
  ],
});

export async function expectAccessible(page: Page) {
  // The default mode opens a second page for frames, of which there are none.
  const { violations } = await new AxeBuilder({ page })
    .setLegacyMode()
    .options({ resultTypes: ['violations'] })
    .analyze();
  const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
  expect
    .soft(serious.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary ?? ''}`)))
    .toEqual([]);
}

export const figure = (page: Page, name: string) =>
  page.locator('.react-flow').getByRole('group', { name, exact: true });

export const panel = (page: Page) => page.getByRole('complementary');

export const press = (page: Page, name: string) => page.getByRole('button', { name, exact: true }).click();

export const field = (page: Page, name: string) =>
  page.getByLabel(name, { exact: true }).and(page.locator('input, textarea, select'));

export const visit = (page: Page, view: string) =>
  page.getByRole('navigation', { name: 'Views' }).getByRole('link', { name: view }).click();

export async function save(page: Page) {
  await press(page, 'Save');
  await expect(page.getByRole('button', { name: 'Discard' })).toBeDisabled();
}
