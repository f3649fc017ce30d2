import react from '@vitejs/plugin-react';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  root: 'src/main',
  // Relative addresses let a proxy serve the canvas under any path prefix.
  base: './',
  plugins: [react()],
  build: {
    outDir: '../../target/canvas',
    emptyOutDir: true,
    reportCompressedSize: false,
    // One script, since a part that failed to load while the node was away would stay missing until a reload.
    chunkSizeWarningLimit: 1400,
    license: { fileName: 'licenses.txt' },
  },
  server: { proxy: { '/api/v1': process.env.MILLRACE_URL ?? 'http://127.0.0.1:6455' } },
  test: { root: '.', include: ['src/test/unit/*.test.ts'], isolate: false, testTimeout: 60_000 },
});
