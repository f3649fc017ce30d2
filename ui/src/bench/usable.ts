import { test } from '@playwright/test';

const ROUNDS = 5;

// CanvasBenchmark runs this, and reads the seconds that it prints.
test('from an empty cache until a processor that was clicked shows its figures', async ({ browser }) => {
  for (let round = 0; round < ROUNDS; round++) {
    const page = await browser.newPage();
    const start = performance.now();
    await page.goto(process.env.MILLRACE_URL ?? '');
    await page.locator('.node-figures').first().click();
    await page.locator('.tiles').waitFor();
    console.log(`usable ${(performance.now() - start) / 1000}`);
    await page.close();
  }
});
