// Bundles the command and everything it imports into dist/, so that an install needs nothing more.
import fs from 'node:fs';
import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const outdir = here('../../dist');
const fromCore = createRequire(here('../../packages/core/package.json'));

fs.rmSync(`${outdir}/chunks`, { recursive: true, force: true });
await build({
  entryPoints: { skillscope: here('src/main.ts') },
  outdir,
  chunkNames: 'chunks/[name]-[hash]',
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20',
  minifyWhitespace: true,
  minifySyntax: true,
  // jsonc-parser's main build loads its parts at run time, where a bundler cannot follow.
  mainFields: ['module', 'main'],
  // gray-matter would bring a second, older js-yaml that is never called.
  alias: { 'js-yaml': fromCore.resolve('js-yaml') },
  // Fastify asks for these only in `inject`, or when it has no compilers of ours. Parsing them would slow each start.
  external: ['@fastify/ajv-compiler', '@fastify/fast-json-stringify-compiler', 'light-my-request'],
  banner: {
    js: "import { createRequire as __createRequire } from 'node:module'; const require = __createRequire(import.meta.url);",
  },
  logLevel: 'error',
});
fs.chmodSync(`${outdir}/skillscope.js`, 0o755);
