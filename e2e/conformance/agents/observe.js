import fs from 'node:fs';
import path from 'node:path';
import { withTree } from '../tree.js';
import { askAgent } from './real/isolate.js';

const compare = (a, b) => (a < b ? -1 : a > b ? 1 : 0);

/** Skills as a case records them: with the real file from the tree's root, by name and then by path. */
export const asRecorded = (skills, root) =>
  skills
    .map(({ name, file, description, race }) => ({
      name,
      path: path.relative(root, fs.realpathSync(file)),
      description,
      ...(race && { race }),
    }))
    .sort((a, b) => compare(a.name, b.name) || compare(a.path, b.path));

/** What one real agent loads from the tree at `root`. */
export const observeIn = (installed, id, testCase, root) =>
  asRecorded(askAgent(installed, id, 'observe', testCase, root), root);

/** The answers of these agents. Each gets a fresh tree, since they all write to the home. */
export const observe = (installed, ids, testCase) =>
  Object.fromEntries(ids.map((id) => [id, withTree(testCase, (root) => observeIn(installed, id, testCase, root))]));
