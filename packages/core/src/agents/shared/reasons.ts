// The reasons that several agents share. `agent` is the agent's name as the user reads it.
import { describeFault, type FileFault, RELINK_STEP } from '../../base/entry.ts';
import { plural } from '../../base/format.ts';
import type { AgentReason } from '../../model/other-agent.ts';
import type { Problem } from '../../model/problems.ts';
import { type SkillText, writtenField, type YamlFault } from './skill-text.ts';

export const atField = (text: SkillText, key: string): Pick<AgentReason, 'line'> => {
  const line = writtenField(text, key)?.line;
  return line === undefined ? {} : { line };
};

export const unreadable = (fault: FileFault): AgentReason => ({
  code: 'unreadable',
  cause: `The file cannot be read: ${describeFault(fault)}.`,
  next: fault.code === 'dangling-link' ? RELINK_STEP : 'Put a readable text file in its place.',
});

export const wrongFileName = (agent: string, name: string): AgentReason => ({
  code: 'file-name',
  cause: `The file is named ${name}, and ${agent} reads only SKILL.md.`,
  next: 'Rename it to SKILL.md.',
});

export const MOVE_UP_STEP = 'Move or link its folder directly into the skills folder.';

export const tooDeep = (agent: string, depth: number, max: number): AgentReason => ({
  code: 'too-deep',
  cause: `It is ${depth} folders down, and ${agent} searches ${plural(max, 'level')}.`,
  next: MOVE_UP_STEP,
});

export const inDotFolder = (agent: string, folder: string): AgentReason => ({
  code: 'dot-folder',
  cause: `${agent} does not look in ${folder}, since its name starts with a dot.`,
  next: 'Move or link it into the skills folder, under a name without the dot.',
});

export function badFences(agent: string, { fences, isUtf16 }: SkillText): AgentReason {
  if (isUtf16)
    return { code: 'not-utf8', cause: `It is saved as UTF-16, which ${agent} cannot read.`, next: 'Save it as UTF-8.' };
  if (fences === 'unclosed') {
    const next = 'Add a line with only --- after its last key.';
    return { code: 'unclosed-front-matter', cause: 'The front matter is never closed.', next, line: 1 };
  }
  return {
    code: 'no-front-matter',
    cause: `${agent} needs front matter that opens with --- on the first line.`,
    next: 'Start the file with ---, a name, a description and another ---.',
    line: 1,
  };
}

export function brokenYaml(agent: string, { block }: SkillText, { cause, line }: YamlFault): AgentReason {
  const written = block.split('\n')[line - 2] ?? '';
  const key = /^\s*([\w-]+):[ \t]+[^\s"'].*:(\s|$)/.exec(written)?.[1];
  if (key) {
    const colon = `The value of ${key} holds a colon and has no quotes, which ${agent} cannot read.`;
    return { code: 'unquoted-colon', cause: colon, next: 'Put the value in double quotes.', line };
  }
  return {
    code: 'broken-yaml',
    cause: `${agent} cannot read the front matter, which is not valid YAML: ${cause}.`,
    next: 'Put values with punctuation in double quotes, indent with spaces, and give each key once.',
    line,
  };
}

export const missingField = (agent: string, key: 'name' | 'description'): AgentReason => ({
  code: `no-${key}`,
  cause: `${agent} needs a ${key} in the front matter.`,
  next: key === 'name' ? "Add a name, the same as the folder's." : 'Add a description that says when to use the skill.',
});

export const wrongType = (agent: string, text: SkillText, key: string, wanted = 'text'): AgentReason => ({
  code: 'wrong-type',
  cause: `${agent} needs ${key} to be ${wanted}, and YAML reads this value as something else.`,
  next: wanted === 'text' ? `Give ${key} a value in double quotes.` : `Make ${key} ${wanted}, or remove it.`,
  ...atField(text, key),
});

export const longName = (agent: string, text: SkillText, max: number): AgentReason => ({
  code: 'long-name',
  cause: `${agent} takes names of at most ${max} characters.`,
  next: 'Shorten the name.',
  ...atField(text, 'name'),
});

export const typedOnly = (text: SkillText): AgentReason => ({
  code: 'typed-only',
  cause: 'It has disable-model-invocation: true, so it runs only when you type it.',
  next: 'Remove that line if the model should choose it.',
  ...atField(text, 'disable-model-invocation'),
});

export const switchedOff = (setting: string, file: string): AgentReason => ({
  code: 'off',
  cause: `It is turned off by ${setting}.`,
  next: 'Turn it on, or remove that entry.',
  file,
});

export const doesNotStart = (agent: string, { file, line }: Problem): AgentReason => ({
  code: 'broken-settings',
  cause: `${agent} does not start, because it cannot read its settings.`,
  next: 'Correct the settings file.',
  file,
  ...(line !== undefined && { line }),
});
