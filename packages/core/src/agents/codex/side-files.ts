// The files beside and above a SKILL.md that change what Codex makes of it.
import type { Entry, Format, Open } from '../../base/entry.ts';
import { JSON_FILE, recordOf, textOf, textsIn } from '../../base/json.ts';
import { baseName, parentOf } from '../../base/paths.ts';
import { decode, TEXT_FILE } from '../../base/text.ts';
import type { AgentSkill } from '../../model/other-agent.ts';
import { parseBlock } from '../shared/skill-text.ts';
import { narrow } from '../shared/skills.ts';

const POLICY: Format<{ isHidden: boolean; isForOthers: boolean }> = {
  maxBytes: TEXT_FILE.maxBytes,
  parse(bytes) {
    const policy = recordOf(parseBlock(decode(bytes)).fields?.policy);
    const products = textsIn(policy.products).map((product) => product.toLowerCase());
    return {
      isHidden: policy.allow_implicit_invocation === false,
      isForOthers: products.length > 0 && !products.includes('codex'),
    };
  },
};

export function applyPolicy(skill: AgentSkill, folder: Entry): void {
  const file = folder.child('agents/openai.yaml');
  const policy = file.read(POLICY).value;
  if (policy?.isForOthers) {
    const cause = 'Its agents/openai.yaml names products, and Codex is not among them.';
    const next = 'Add codex to policy.products, or remove that key.';
    narrow(skill, 'skipped', { code: 'other-product', cause, next, file: file.path });
  } else if (policy?.isHidden) {
    const cause = 'Its agents/openai.yaml has allow_implicit_invocation: false, so it runs only when you type it.';
    const next = 'Remove that line if the model should choose it.';
    narrow(skill, 'hidden', { code: 'typed-only', cause, next, file: file.path });
  }
}

const MANIFESTS = ['.codex-plugin/plugin.json', '.claude-plugin/plugin.json'];

/** Returns a function that names the nearest plugin at or above a folder, with links resolved. */
export function pluginFinder(open: Open): (folder: Entry, subfolders: string[]) => string | undefined {
  const known = new Map<string, string | undefined>();
  const above = (path: string): string | undefined => {
    const parent = parentOf(path);
    if (parent === path) return undefined;
    if (!known.has(parent)) known.set(parent, pluginOf(open(parent)));
    return known.get(parent);
  };
  const pluginOf = (folder: Entry): string | undefined => {
    for (const name of MANIFESTS) {
      const manifest = folder.child(name).read(JSON_FILE).value?.value;
      if (manifest) return textOf(recordOf(manifest).name)?.trim() || baseName(folder.real);
    }
    return above(folder.real);
  };
  return (folder, subfolders) =>
    subfolders.some((name) => name.endsWith('-plugin')) ? pluginOf(folder) : above(folder.real);
}
