#!/usr/bin/env node
import { fileURLToPath } from 'node:url';
import { reportFailure } from './output/failure.ts';
import { buildProgram } from './program.ts';

// A reader such as `head` may leave before everything is written.
process.stdout.on('error', () => process.exit());

const program = buildProgram(fileURLToPath(new URL('.', import.meta.url)));
try {
  await program.parseAsync();
} catch (error) {
  process.exitCode = reportFailure(error, program.opts());
}
