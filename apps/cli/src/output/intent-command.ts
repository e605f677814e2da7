import { type Intent, type Inventory, itemPathOf, ownNameOf, type Skill } from '@skillscope/core';
import type { Context } from '../context.ts';
import { shellWord } from './shell-word.ts';
import { pathShortener } from './terminal.ts';

/** How a command line names what an intent holds. */
interface Naming {
  path(path: string): string;
  pathOfSkill(id: string): string;
  nameOfSkill(id: string): string;
}

const flag = (name: string, value: string | undefined): string[] => (value === undefined ? [] : [name, value]);

/** Builds the command for an intent, if there is one. It repeats the flags that select files, so it runs as shown. */
export function commandFor(intent: Intent, context: Context, inventory?: Inventory): string | undefined {
  const parts = partsOf(intent, namingOf(context, inventory));
  if (!parts) return undefined;
  const [command, subjects, ownOptions = []] = parts;
  const { project, addDir = [], managedDir, demo } = context.flags;
  const options = [
    ...ownOptions,
    ...flag('--to', 'to' in intent ? intent.to : undefined),
    ...flag('--layer', 'layer' in intent ? intent.layer : undefined),
    ...flag('--through-link', intent.confirmedPath),
    ...flag('--project', project),
    ...addDir.flatMap((directory) => flag('--add-dir', directory)),
    ...flag('--managed-dir', managedDir),
    ...(demo ? ['--demo'] : []),
  ];
  const looksLikeFlag = subjects.some((word) => word.startsWith('-'));
  const rest = looksLikeFlag ? [...options, '--', ...subjects] : [...subjects, ...options];
  return ['skillscope', ...command.split(' '), ...rest].map((word) => shellWord(word)).join(' ');
}

function namingOf({ workspace, request, flags }: Context, known: Inventory | undefined): Naming {
  const inventory = (): Inventory => (known ??= workspace.inventory(request));
  const skillOf = (id: string): Skill => inventory().skills.find((skill) => skill.id === id) as Skill;
  // The demo's absolute paths are gone by the time that the command is pasted.
  const path = (file: string): string => (flags.demo ? pathShortener(inventory().snapshot)(file) : file);
  return {
    path,
    pathOfSkill: (id) => path(itemPathOf(inventory(), skillOf(id).file ?? id)),
    nameOfSkill: (id) => ownNameOf(skillOf(id)),
  };
}

function partsOf(
  intent: Intent,
  { path, pathOfSkill, nameOfSkill }: Naming,
): [command: string, subjects: string[], options?: string[]] | undefined {
  switch (intent.type) {
    case 'set-state':
      return [`set ${intent.state}`, intent.names];
    case 'set-agent-state': {
      const layer = intent.scope === 'personal' ? 'user' : intent.isLocal ? 'local' : 'project';
      return [`set ${intent.isOn ? 'on' : 'off'}`, intent.names, ['--agent', intent.agent, '--layer', layer]];
    }
    case 'share':
      return ['share', [path(intent.file)], intent.agents.flatMap((agent) => ['--agent', agent])];
    case 'keep-one':
      return ['keep-one', [path(intent.file)]];
    case 'set-plugin':
      return [`plugin ${intent.state}`, [intent.plugin]];
    case 'keep-only':
      return ['keep-only', [intent.plugin, ...intent.ids.map(nameOfSkill)]];
    case 'apply-profile':
      return ['profile apply', [intent.name]];
    case 'repair-settings':
      return ['repair', [path(intent.file)]];
    case 'rename':
      return ['rename', [pathOfSkill(intent.id), intent.name]];
    case 'archive':
      return ['archive', intent.ids.map(pathOfSkill)];
    case 'restore':
      return ['restore', [String(intent.archived)]];
    case 'transfer':
      return [intent.keepsOriginal ? 'copy' : 'move', [pathOfSkill(intent.id)]];
    case 'bring-in':
      return ['bring-in', [path(intent.file), intent.name]];
    case 'make-skill':
      return ['make-skill', [pathOfSkill(intent.id)]];
    case 'fix':
      return ['fix', [pathOfSkill(intent.id), intent.rule, ...(intent.subject ? [intent.subject] : [])]];
    case 'accept':
      return ['accept', [intent.name], intent.isAccepted ? [] : ['--remove']];
    case 'set-field': {
      const { field, ids, value } = intent;
      return [`field ${field}`, ids.map(pathOfSkill), value === null ? ['--remove'] : ['--value', String(value)]];
    }
    case 'install-skill':
      return ['install-skill', [], intent.replaces ? ['--replace'] : []];
    default:
      return undefined;
  }
}
