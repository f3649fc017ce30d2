import { defineConfig } from '@playwright/test';
import { execFileSync } from 'node:child_process';

export default defineConfig({
  outputDir: 'target/stories',
  reporter: 'list',
  workers: 1,
  forbidOnly: true,
  // Every wait is on a condition, so these only bound a failure, and are long enough for a loaded machine.
  timeout: 300_000,
  expect: { timeout: 60_000 },
  projects: [
    { name: 'stories', testDir: 'src/test/stories' },
    { name: 'cluster', testDir: 'src/test/cluster' },
    { name: 'bench', testDir: 'src/bench', testMatch: '*.ts' },
  ],
  use: {
    viewport: { width: 1366, height: 768 },
    locale: 'en-US',
    actionTimeout: 60_000,
    screenshot: 'only-on-failure',
    launchOptions: {
      executablePath: execFileSync('sh', ['-c', 'command -v chromium'], { encoding: 'utf8' }).trim(),
      args: [
        '--disable-gpu',
        '--disable-quic',
        '--disable-background-networking',
        '--disable-component-update',
        '--disable-sync',
      ],
    },
  },
});
