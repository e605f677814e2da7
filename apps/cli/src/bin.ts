#!/usr/bin/env node
import module from 'node:module';
import path from 'node:path';

const distDir = import.meta.dirname;

// Node 20 has no compile cache.
const { enableCompileCache } = module as { enableCompileCache?: (directory: string) => void };
// The cache is kept beside the bundle, so each upgrade removes it. Node's default is the temporary folder, which other
// users can write to, and --read-only must not write to the home directory. If the bundle's folder is read-only, Node
// runs without a cache.
enableCompileCache?.(path.join(distDir, 'compile-cache'));

// A static import would be compiled before the cache is on.
void import('./main.ts').then(({ main }) => main(process.argv.slice(2), distDir));
