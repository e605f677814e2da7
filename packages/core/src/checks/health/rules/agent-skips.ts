import { SKILL_TEXT } from '../../../agents/shared/skill-text.ts';
import { isLoaded } from '../../../agents/shared/skills.ts';
import { mayHoldSecrets } from '../../../base/mask.ts';
import { baseName, parentOf } from '../../../base/paths.ts';
import { Refusal } from '../../../base/refusal.ts';
import { decodeExactly, TEXT_FILE } from '../../../base/text.ts';
import type { AgentReason } from '../../../model/other-agent.ts';
import { agentTitle } from '../../../reports/agents/statuses.ts';
import { portableText, withName, withShortDescription } from '../../../skill-file/portable.ts';
import { inAgentFiles, type Sighting } from '../agent-files.ts';
import type { Fix, Rule } from '../rule.ts';

const EXACT = { maxBytes: TEXT_FILE.maxBytes, parse: decodeExactly };

/** These are someone's choice, or are reported once for the settings file. */
const NO_FAULT_OF_THE_FILE = ['broken-settings', 'folder-off', 'other-product', 'dot-folder'];

/** An untrusted folder is a finding only for a skill that nobody else gets. */
function faultsOf({ skill: { status, reasons } }: Sighting, isLoadedAnywhere: boolean): AgentReason[] {
  if (status !== 'skipped' || reasons.some(({ code }) => NO_FAULT_OF_THE_FILE.includes(code))) return [];
  return reasons.filter(({ code }) => code !== 'untrusted' || !isLoadedAnywhere);
}

export const agentSkips: Rule = {
  id: 'agent-skips',
  severity: 'warning',
  title: 'Another agent skips this skill',
  explanation:
    'Agents differ in what they accept, and pass over the rest without a word. Only the agents that you have are checked, and those named with `--agent`.',
  causeOf: ({ subject }) => subject,
  ...inAgentFiles((_file, sightings, _setup, copy) => {
    const isLoadedAnywhere = (copy && copy.status !== 'not-loaded') || sightings.some(({ skill }) => isLoaded(skill));
    return sightings.flatMap((sighting) =>
      faultsOf(sighting, isLoadedAnywhere).map(({ code, cause, next, line, file: elsewhere }) => ({
        line: elsewhere ? undefined : line,
        message: [`${agentTitle(sighting.agent)} skips this skill.`, cause, next].join(' ').trimEnd(),
        subject: `${sighting.agent.id}:${code}`,
      })),
    );
  }),
  /** The fix is tried first, so that none is offered that would leave the cause in place. */
  fixFor({ subject = '', line = 0 }, { file }, { openUncached }) {
    const entry = openUncached(file);
    const fix = fixOf(subject.slice(subject.indexOf(':') + 1), file, entry.real);
    const before = fix && !mayHoldSecrets(entry) ? entry.read(EXACT).value : undefined;
    if (!fix || before === undefined) return undefined;
    try {
      const after = fix.rewrite(before);
      const { fences, yaml } = SKILL_TEXT.parse(new TextEncoder().encode(after));
      const lineOf = (text: string): string | undefined => text.split('\n')[line - 1];
      const isMended = subject.endsWith(':wrong-type') ? lineOf(after) !== lineOf(before) : after !== before;
      const isReadable = subject.endsWith(':byte-order-mark') || (fences === 'closed' && !yaml.fault);
      return isMended && isReadable ? fix : undefined;
    } catch (error) {
      if (error instanceof Refusal) return undefined;
      throw error;
    }
  },
};

const PORTABLE_LABELS: Record<string, string> = {
  'byte-order-mark': 'Remove the byte order mark',
  'unquoted-colon': 'Quote the value',
  'wrong-type': 'Write the value so that every agent reads it',
  'broken-yaml': 'Mend the front matter',
  'no-front-matter': 'Mend the front matter',
  'unclosed-front-matter': 'Close the front matter',
};

function fixOf(code: string, file: string, real: string): Extract<Fix, { rewrite: unknown }> | undefined {
  const label = PORTABLE_LABELS[code];
  if (label) return { label, rewrite: portableText };
  if (code === 'long-description')
    return { label: 'Move its last sentences to when_to_use', isChoice: true, rewrite: withShortDescription };
  // Without the field, some agents use the link's name and others the real folder's. Neither may change.
  const folder = baseName(parentOf(file));
  if (code !== 'no-name' || folder !== baseName(parentOf(real)) || !/^[a-z\d][\w.-]{0,63}$/i.test(folder))
    return undefined;
  return { label: `Add name: ${folder}`, rewrite: (text) => withName(portableText(text), folder) };
}
