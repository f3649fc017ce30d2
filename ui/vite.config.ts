import react from '@vitejs/plugin-react';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { defineConfig, type Plugin } from 'vitest/config';

/** The server sends these in place of the script and the styles. */
const compressed: Plugin = {
  name: 'compressed',
  writeBundle({ dir = '' }, bundle) {
    for (const name of Object.keys(bundle).filter((name) => /\.(js|css)$/.test(name))) {
      writeFileSync(join(dir, `${name}.gz`), gzipSync(readFileSync(join(dir, name))));
    }
  },
};

export default defineConfig({
  root: 'src/main',
  // Relative addresses let a proxy serve the canvas under any path prefix.
  base: './',
  plugins: [react(), compressed],
  build: {
    outDir: '../../target/canvas',
    emptyOutDir: true,
    reportCompressedSize: false,
    // One script, since a part that failed to load while the node was away would stay missing until a reload.
    // What is imported dynamically is in it too, but does not run until then.
    rolldownOptions: { output: { codeSplitting: false } },
    chunkSizeWarningLimit: 1400,
    license: { fileName: 'licenses.txt' },
  },
  server: { proxy: { '/api/v1': process.env.MILLRACE_URL ?? 'http://127.0.0.1:6455' } },
  test: { root: '.', include: ['src/test/unit/*.test.ts'], isolate: false, testTimeout: 60_000 },
});
