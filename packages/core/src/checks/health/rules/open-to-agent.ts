import { SKILL_TEXT, writtenField } from '../../../agents/shared/skill-text.ts';
import { isListed } from '../../../agents/shared/skills.ts';
import { isShellSafe } from '../../../base/format.ts';
import { parentOf } from '../../../base/paths.ts';
import { AGENT_LABELS } from '../../../model/agent-ids.ts';
import type { Intent } from '../../../model/intent.ts';
import { agentTitle } from '../../../reports/agents/statuses.ts';
import { isTrue } from '../../../skill-file/fields.ts';
import { inAgentFiles, type Sighting, sightingsOf } from '../agent-files.ts';
import type { Rule } from '../rule.ts';

const LOCK = 'disable-model-invocation';
const CODEX_POLICY = 'policy:\n  allow_implicit_invocation: false\n';

function stepFor({ agent, skill: { name } }: Sighting): string {
  if (agent.id === 'codex')
    return 'Set allow_implicit_invocation: false under policy in agents/openai.yaml, beside SKILL.md.';
  if (agent.id === 'copilot' || agent.id === 'cursor') return `Write ${LOCK}: true in its front matter.`;
  const command = `skillscope set off ${isShellSafe(name) && !name.startsWith('-') ? name : 'NAME'} --agent ${agent.id}`;
  return `Nothing in a skill hides it from ${agent.label}, so turn it off there: ${command}`;
}

export const openToAgent: Rule = {
  id: 'open-to-agent',
  severity: 'warning',
  title: "A typed-only skill is open to another agent's model",
  explanation: `Codex, Gemini CLI and OpenCode ignore ${LOCK}, so their models can run what you meant to keep for yourself.`,
  causeOf: ({ subject }) => subject,
  ...inAgentFiles((file, sightings, { open }) => {
    const text = open(file).read(SKILL_TEXT).value;
    const written = text && writtenField(text, LOCK);
    const isTypedOnly =
      isTrue(text?.yaml.fields?.[LOCK] ?? written?.value.replace(/\s+#.*|["']/g, '')) ||
      sightings.some(({ skill }) => skill.reasons.some(({ code }) => code === 'typed-only'));
    return (isTypedOnly ? sightings : [])
      .filter(({ skill }) => isListed(skill))
      .map((sighting) => ({
        line: written?.line,
        message: `It is meant to run only when typed, but the model of ${agentTitle(sighting.agent)} can choose it. ${stepFor(sighting)}`,
        subject: sighting.agent.id,
      }));
  }),
  fixFor({ subject }, { file }, setup) {
    const { open } = setup;
    if (subject === 'gemini' || subject === 'opencode') {
      const names = sightingsOf(file, setup).flatMap(({ agent, skill }) => (agent.id === subject ? skill.name : []));
      const intent: Intent = { type: 'set-agent-state', agent: subject, names, isOn: false, scope: 'personal' };
      return { label: `Turn it off for ${AGENT_LABELS[subject]}`, intent };
    }
    const policy = `${parentOf(file)}/agents/openai.yaml`;
    if (subject !== 'codex' || open(policy).type !== 'missing') return undefined;
    return { label: "Hide it from Codex's model", create: policy, text: CODEX_POLICY };
  },
};
