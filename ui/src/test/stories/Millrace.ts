import { expect } from '@playwright/test';
import { type ChildProcess, execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';

const LAUNCHER = process.env.MILLRACE ?? resolve(import.meta.dirname, '../../../../millrace');
const ENV = { ...process.env, JAVA_OPTS: '-Xmx256m -XX:TieredStopAtLevel=1 -XX:+UseSerialGC' };

/** The real process, in a folder of its own. */
export class Millrace {
  private readonly folder = mkdtempSync(join(tmpdir(), 'millrace-canvas-'));
  private child?: ChildProcess;
  private log = '';
  url = '';

  constructor(files: Record<string, string>) {
    for (const [name, text] of Object.entries(files)) this.write(name, text);
  }

  write(name: string, text: string) {
    mkdirSync(dirname(join(this.folder, name)), { recursive: true });
    writeFileSync(join(this.folder, name), text);
  }

  read(name: string) {
    return readFileSync(join(this.folder, name), 'utf8');
  }

  /** The text of all the finished files in a folder. */
  output(folder: string) {
    const names = existsSync(join(this.folder, folder)) ? readdirSync(join(this.folder, folder)) : [];
    return names
      .filter((name) => !name.startsWith('.'))
      .map((name) => this.read(join(folder, name)))
      .join('');
  }

  addUser(name: string, role: string, password: string) {
    execFileSync(LAUNCHER, ['user', 'add', name, '--role', role, '--data', 'data'], {
      cwd: this.folder,
      env: ENV,
      input: `${password}\n`,
    });
  }

  /** A second start takes the port of the first. */
  async start(flow: string, ...options: string[]) {
    const address = 'data/address';
    rmSync(join(this.folder, address), { force: true });
    const port = this.url ? new URL(this.url).port : '0';
    const child = spawn(LAUNCHER, ['run', flow, '--data', 'data', '--port', port, ...options], {
      cwd: this.folder,
      env: ENV,
    });
    for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => (this.log += String(chunk)));
    this.child = child;
    const written = () => existsSync(join(this.folder, address)) && this.read(address).endsWith('\n');
    // With no limit but the story's, as the launcher may build first.
    await expect.poll(() => child.exitCode !== null || written(), { intervals: [50], timeout: 0 }).toBe(true);
    expect(child.exitCode, this.log).toBeNull();
    this.url = new URL(this.read(address).trim()).origin;
  }

  async kill() {
    if (this.child?.kill('SIGKILL')) await once(this.child, 'exit');
  }

  async remove() {
    await this.kill();
    rmSync(this.folder, { recursive: true, force: true });
  }
}
