#!/usr/bin/env node
import { fileURLToPath } from 'node:url';
import { Refusal, visible } from '@skillscope/core';
import { CommanderError } from 'commander';
import { buildProgram } from './program.ts';

// A reader such as `head` may leave before everything is written.
process.stdout.on('error', () => process.exit());

try {
  await buildProgram(fileURLToPath(new URL('.', import.meta.url))).parseAsync();
} catch (error) {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : 2;
  else if (error instanceof Refusal) {
    const hint = error.confirmPath ? ' To write there all the same, repeat that path with --through-link.' : '';
    console.error(`skillscope: ${visible(error.message)}${hint}`);
    process.exitCode = 1;
  } else throw error;
}
