// Bundles the command and everything it imports into dist/, so that an install needs nothing more.
import fs from 'node:fs';
import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';
import { build } from 'rolldown';

const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const dist = here('../../dist');
const fromCore = createRequire(here('../../packages/core/package.json'));

for (const folder of ['chunks', 'compile-cache']) fs.rmSync(`${dist}/${folder}`, { recursive: true, force: true });

// Each `import()` starts a chunk. Rolldown follows a name through a package's index to the file that declares it, so
// a command loads only the files that it uses. esbuild would load all that the index exports.
await build({
  input: { skillscope: here('src/bin.ts') },
  platform: 'node',
  transform: { target: 'node20' },
  resolve: {
    // jsonc-parser's main build loads its parts at run time, where a bundler cannot follow.
    mainFields: ['module', 'main'],
    // gray-matter would bring a second, older js-yaml that is never called.
    alias: { 'js-yaml': fromCore.resolve('js-yaml') },
  },
  // gray-matter has an engine that evaluates JavaScript, which Skillscope replaces.
  checks: { eval: false },
  output: {
    // Node 20 takes about a millisecond longer to import a chunk than to require it, and a command loads dozens.
    format: 'cjs',
    dynamicImportInCjs: false,
    strict: true,
    dir: dist,
    chunkFileNames: 'chunks/[name]-[hash].js',
    minify: { mangle: false },
    comments: false,
  },
});

// With this, dist/ also runs when it is copied out of the package.
fs.writeFileSync(`${dist}/package.json`, '{ "type": "commonjs" }\n');
