import { findInjections, shellStoppedBy } from '../../../agents/claude-code/invocation/injections.ts';
import type { Format } from '../../../base/entry.ts';
import { truncate } from '../../../base/format.ts';
import { textOf } from '../../../base/json.ts';
import { mayHoldSecrets } from '../../../base/mask.ts';
import { isMarkdown } from '../../../base/paths.ts';
import { decode, TEXT_FILE } from '../../../base/text.ts';
import type { Skill } from '../../../model/inventory.ts';
import { type Document, documentOf } from '../../../skill-file/document.ts';
import { at, placeOf } from '../../trust/declared.ts';
import { hiddenFacts } from '../../trust/hidden.ts';
import { coversCommand, grantsIn, whyOpenEnded } from '../../trust/permissions.ts';
import { mappingsOf } from '../../trust/plugin-parts.ts';
import { maskSecrets } from '../../trust/secrets.ts';
import type { Rule, Setup, Violation } from '../rule.ts';

/**
 * Hidden characters that can carry a message: Unicode tags, overrides of the text's direction, and long runs of others.
 * One stray zero-width space comes from pasting, and says nothing. The black flag is kept since tags after it draw a flag.
 */
const CARRIERS = /\u{1f3f4}?[\u{e0000}-\u{e007f}]+|[\u202d\u202e]|\p{Default_Ignorable_Code_Point}{8,}/gu;
/** Every carrier has a character in these ranges, and most files have none. This test is far quicker. */
const MAY_CARRY = /[\u034f-\u200f\u202a-\u206f\u3164-\u3165\ud82f-\ud834\udb40-\udb43\ufdff-\ufff8]/;
const MAX_LINES = 10;
const MAX_QUOTED = 200;
const MAX_COMPARED = 100;

const quoted = (text: string): string => truncate(text, MAX_QUOTED);

function hiddenIn(text: string): Violation[] {
  if (!MAY_CARRY.test(text) || text.search(CARRIERS) < 0) return [];
  const found = text.split('\n').flatMap((line, index) => {
    const carriers = line.match(CARRIERS)?.join(' ');
    const fact = carriers ? hiddenFacts(carriers)[0]?.facts[0] : undefined;
    return fact ? { line: index + 1, message: `Line ${index + 1} has hidden characters. ${quoted(fact.text)}` } : [];
  });
  return found.slice(0, MAX_LINES);
}

const HIDDEN_IN_FILE: Format<Violation[]> = { maxBytes: TEXT_FILE.maxBytes, parse: (bytes) => hiddenIn(decode(bytes)) };

function broadInjectionsIn({ fields, body, lineInBody }: Document): Violation[] {
  const injections = fields['allowed-tools'] ? findInjections(body) : [];
  if (injections.length === 0) return [];
  // `Bash(git diff *)` beside a line with `git diff` is the usual way to write a command, and is left to Trust.
  const broad = grantsIn(fields['allowed-tools']).filter((grant) => whyOpenEnded(grant));
  const shell = fields.shell === 'powershell' ? 'PowerShell' : 'Bash';
  for (const { command, start } of injections.slice(0, MAX_COMPARED)) {
    // Claude Code judges each part of a compound command, so a grant for one part counts.
    const parts = command.split(/[\n;&|<>$`(){}]+/, MAX_COMPARED).map((part) => part.trim());
    const grant = broad.slice(0, MAX_COMPARED).find((rule) => parts.some((part) => coversCommand(rule, shell, part)));
    if (grant)
      return [
        {
          line: lineInBody(start),
          message: `The grant ${quoted(maskSecrets(grant))} covers: ${quoted(maskSecrets(command))}`,
          subject: grant,
        },
      ];
  }
  return [];
}

interface DeclaredCommand {
  content: string | undefined;
  allowedTools: unknown;
  /** Where the content is written, if that is in the command's own file. */
  line: number | undefined;
}

/** A manifest can hold a command's text and its grants, which are then in no Markdown file. */
const declaredCommands = (skill: Skill, { openUncached, inventory }: Setup): DeclaredCommand[] =>
  mappingsOf(openUncached, inventory.snapshot, skill).map((command) => ({
    content: textOf(at(command, 'content').value),
    allowedTools: at(command, 'allowedTools').value,
    line: command.file === skill.file ? placeOf(at(command, 'content')).line : undefined,
  }));

export const hiddenInstructions: Rule = {
  id: 'hidden-instructions',
  severity: 'error',
  title: 'It holds text that people cannot see',
  explanation:
    'Unicode tags, long runs of characters without width, and overrides of direction let a file tell a model what a reviewer does not see.',
  next: 'Delete those characters, and find out who put them there.',
  inText: ({ text }) => hiddenIn(text),
  inSkill: (skill, setup) =>
    declaredCommands(skill, setup).flatMap(({ content, line }) =>
      hiddenIn(content ?? '').map(({ message }) => ({ line, message: `In the content of ${skill.name}: ${message}` })),
    ),
  inSetup: ({ subagents, open }) =>
    subagents.flatMap(({ file }) =>
      mayHoldSecrets(open(file)) ? [] : (open(file).read(HIDDEN_IN_FILE).value ?? []).map((one) => ({ ...one, file })),
    ),
};

export const broadInjection: Rule = {
  id: 'broad-injection',
  severity: 'warning',
  title: 'An injected command runs under a broad grant',
  explanation:
    'The command runs without a question before Claude reads the body, and the grant would let a changed one do anything.',
  next: 'In allowed-tools, grant only the exact commands, such as Bash(git status).',
  inText: broadInjectionsIn,
  inSkill: (skill, setup) =>
    declaredCommands(skill, setup).flatMap(({ content, allowedTools, line }) => {
      if (shellStoppedBy(skill, setup.inventory.snapshot.settings)) return [];
      const file = setup.openUncached(skill.file);
      const document = documentOf(content ?? (isMarkdown(file.real) ? (file.read(TEXT_FILE).value ?? '') : ''));
      // The grants in a file's own front matter are judged with its text.
      const grants = [allowedTools, content && document.fields['allowed-tools']].flat();
      const found = broadInjectionsIn({ ...document, fields: { ...document.fields, 'allowed-tools': grants } });
      return content === undefined ? found : found.map((violation) => ({ ...violation, line }));
    }),
  applies: (_violation, skill, { inventory }) => !shellStoppedBy(skill, inventory.snapshot.settings),
  causeOf: ({ subject }) => subject,
};
