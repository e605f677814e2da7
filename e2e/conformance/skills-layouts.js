// What the `skills` CLI leaves on disk for one small source, in a form that can be stored and built again.
import fs from 'node:fs';
import { fileURLToPath } from 'node:url';
import { packOf } from '../support/sources.js';
import { skill } from '../support/tree.js';

export const LAYOUTS_FILE = fileURLToPath(new URL('skills-layouts.json', import.meta.url));

export const SOURCE = {
  ...packOf('one'),
  'skills/one/scripts/Run.sh': 'echo one\n',
  'skills/one/metadata.json': '{}\n',
  'skills/other/SKILL.md': skill('About two.', 'name: Two Words'),
};

const INSTALLED = /^(repo\/)?(\.agents\/|\.claude\/skills\/|skills-lock\.json$)/;

/** In the form that `makeTree` takes. Entries keep the keys that both tools write. */
export function layoutOf({ home, root }) {
  const layout = {};
  const visit = (relative) => {
    const path = `${home}/${relative}`;
    const stats = fs.lstatSync(path);
    if (stats.isDirectory())
      for (const name of fs.readdirSync(path).sort()) visit(relative ? `${relative}/${name}` : name);
    else if (!INSTALLED.test(relative)) return;
    else if (stats.isSymbolicLink()) layout[`home/${relative}`] = { symlink: fs.readlinkSync(path) };
    else {
      const text = fs.readFileSync(path, 'utf8').replaceAll(root, '$ROOT');
      layout[`home/${relative}`] = relative.endsWith('lock.json') ? { json: sharedPartOf(JSON.parse(text)) } : text;
    }
  };
  visit('');
  return layout;
}

function sharedPartOf({ version, skills }) {
  const entries = Object.entries(skills).map(([name, { commit: _, ...entry }]) => {
    for (const key of ['installedAt', 'updatedAt']) entry[key] &&= '2030-01-01T00:00:00.000Z';
    return [name, JSON.parse(JSON.stringify(entry))];
  });
  return { version, skills: Object.fromEntries(entries) };
}
