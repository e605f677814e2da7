import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { build } from 'esbuild';

/** The exports of predict.js. It is bundled first, because Node 20 cannot import the TypeScript behind it. */
export async function loadEngine() {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'skillscope-engine-'));
  const outfile = path.join(folder, 'predict.mjs');
  try {
    await build({
      entryPoints: [fileURLToPath(new URL('predict.js', import.meta.url))],
      outfile,
      bundle: true,
      format: 'esm',
      platform: 'node',
      mainFields: ['module', 'main'],
      banner: { js: "const require = process.getBuiltinModule('node:module').createRequire(import.meta.url);" },
    });
    return await import(pathToFileURL(outfile));
  } finally {
    fs.rmSync(folder, { recursive: true });
  }
}
