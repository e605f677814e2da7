import fs from 'node:fs';
import { type AgentId, type IntentOf, isPluginKey, type OfferedSkill, Refusal } from '@skillscope/core';
import { fetchSource, type PackPreview } from '@skillscope/disk';
import { answerTo, changePacks, fetching } from '../change-packs.ts';
import type { Context } from '../context.ts';
import { shellWord } from '../output/shell-word.ts';
import { paint, print } from '../output/terminal.ts';
import { scopeOf } from '../write-flags.ts';

type AddPack = IntentOf<'add-pack'>;

interface AddFlags {
  skill?: string[];
  scope?: 'user' | 'project';
  nameOnly?: boolean;
  rename?: string[];
  replace?: string[];
  agent?: AgentId[];
}

export async function add(context: Context, source: string, flags: AddFlags): Promise<void> {
  const { workspace, request } = context;
  if (isPluginKey(source) && !fs.existsSync(source)) return addPlugin(context, source, flags);
  const renames = (flags.rename ?? []).map(renameOf);
  const to = flags.scope ? (flags.scope === 'user' ? 'personal' : 'project') : scopeOf(context);
  const { id } = await fetching(context, (options) =>
    fetchSource(workspace, source, { ...options, project: request.project }),
  );
  const intent: AddPack = {
    type: 'add-pack',
    fetched: id,
    to,
    skills: flags.skill?.includes('*') ? undefined : flags.skill,
    nameOnly: flags.nameOnly,
    renames,
    replaces: flags.replace,
    agents: flags.agent,
  };
  const { skills } = await changePacks(context, intent, { choose: (preview) => choose(intent, preview) });
  const taken = skills.find(({ outcome }) => outcome === 'taken');
  if (taken && !context.flags.json) {
    const [rename, replace] = [`${taken.name}=${taken.name}-2`, taken.name].map((word) => shellWord(word));
    print([
      paint(
        `To install a skipped skill, add --rename ${rename}, or --replace ${replace} to archive the one that is there.`,
      ),
    ]);
  }
}

async function addPlugin(context: Context, key: string, { scope, ...flags }: AddFlags): Promise<void> {
  if (flags.skill || flags.nameOnly || flags.rename || flags.replace)
    throw new Refusal('A plugin is installed whole, so it takes no --skill, --name-only, --rename or --replace.');
  if (flags.agent?.some((id) => id !== 'claude'))
    throw new Refusal(
      'A plugin is installed for Claude Code alone. To give its skills to another agent, add its repository.',
    );
  const { changePlugin } = await import('../change-plugins.ts');
  await changePlugin(context, { action: 'install', plugins: [key], scope });
}

function renameOf(given: string): { from: string; to: string } {
  const [, from, to] = /^(.+)=(.+)$/.exec(given) ?? [];
  if (!from || !to) throw new Refusal(`Write --rename as OLD=NEW, not ${given}.`);
  return { from, to };
}

/** Lets the user tick skills, and offers name only where descriptions would be dropped. */
async function choose(intent: AddPack, { skills, dropped }: PackPreview): Promise<AddPack | undefined> {
  const isArriving = ({ outcome }: OfferedSkill): boolean => outcome === 'install' || outcome === 'replace';
  const arriving = skills.filter(isArriving).map(({ name }) => name);
  let ticked = arriving;
  if (!intent.skills && arriving.length > 1) {
    const { default: checkbox } = await import('@inquirer/checkbox');
    const choices = arriving.map((value) => ({ value, checked: true }));
    ticked = await answerTo(checkbox({ message: 'Which skills?', choices, pageSize: 15, loop: false }));
  }
  let { nameOnly } = intent;
  if (!nameOnly && dropped.length > 0 && ticked.length > 0) {
    const { default: confirm } = await import('@inquirer/confirm');
    nameOnly = await answerTo(
      confirm({ message: 'Install as name only, to leave room for the descriptions that you have?', default: false }),
    );
  }
  const isSame = ticked.length === arriving.length && Boolean(nameOnly) === Boolean(intent.nameOnly);
  return isSame ? undefined : { ...intent, skills: ticked, nameOnly };
}
