// What the built command promises about real runs, checked against Claude Code on the same tree.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { BIN, skill } from '../support/tree.js';
import { fileRunIn } from './claude/observe.js';
import { runClaude } from './claude/run-claude.js';
import { environment, startDirectory, withTree } from './tree.js';

const DAY_MS = 86_400_000;
/** Run as a program of its own, since the checks are synchronous and a server is not. */
const withServer = (work) => `import { serve } from ${JSON.stringify(new URL('../support/server.js', import.meta.url))};
  const server = await serve(process.env, process.argv.slice(1));
  try {
    console.log(await (${work}).text());
  } finally {
    await server.stop();
  }`;
const PRINT_COSTS = withServer(
  `await server.api('fit?layer=user'), await server.api('costs?of=skills&offset=0&limit=500')`,
);

const [MINE, OURS] = ['home/.claude/skills/deploy', 'home/repo/.claude/skills/deploy'];
const FILES = {
  [`${MINE}/SKILL.md`]: skill('Mine.', 'name: deploy', 'Body of $FILE'),
  [`${OURS}/SKILL.md`]: skill('Ours.', '', 'Body of $FILE'),
};

function verified({ skillscope, claude, root }, edit) {
  claude('hello');
  if (edit) fs.writeFileSync(path.join(root, MINE, 'SKILL.md'), skill('Edited.'));
  const { agrees, causes } = skillscope('verify');
  return [
    { agrees, causes: causes.map(({ code }) => code) },
    { agrees: !edit, causes: edit ? ['files-changed'] : [] },
  ];
}

/** A body names the place where it was first written, which tells the copies apart wherever they are now. */
function previewed({ skillscope, claude }, ...command) {
  const { names } = skillscope(...command, '--dry-run');
  skillscope(...command);
  const markOf = (copy) => copy && /\[\[(.+)\]\]/.exec(fs.readFileSync(copy.file, 'utf8'))[1];
  const ran = ({ name }) => [claude(`/${name}`), claude('hello', [{ name: 'Skill', input: { skill: name } }])];
  return [names.map(ran), names.map(({ after }) => [markOf(after.user), markOf(after.model)])];
}

const CROWD = Array.from({ length: 150 }, (_, index) => `skill-${index}`);
const personal = (name) => `home/.claude/skills/${name}/SKILL.md`;

/** With `used` of 150 skills in use. The others are unused, or were last used long ago. */
function fitted({ skillscope, converse, write }, model, used) {
  const usageOf = (name, index) => [name, { usageCount: 1, lastUsedAt: Date.now() - (index < used ? 1 : 90) * DAY_MS }];
  write({
    ...Object.fromEntries(CROWD.map((name, index) => [personal(name), skill('x'.repeat(200 + index))])),
    'home/.claude.json': JSON.stringify({ skillUsage: Object.fromEntries(CROWD.slice(0, used + 20).map(usageOf)) }),
  });
  const bareNames = () => {
    const sent = JSON.stringify(converse('hello', [], model)[0].messages);
    return [...sent.matchAll(/(?<=\\n- )[\w-]+(?=\\n|")/g)].map(([name]) => name);
  };
  const wasDropping = bareNames().some((name) => CROWD.includes(name));
  const { cuts } = skillscope('fit', '--apply', ...(model ? ['--model', model] : []));
  const nameOnly = cuts.filter(({ state }) => state === 'name-only').map(({ name }) => name);
  const cutInUse = cuts.filter(({ name }) => CROWD.slice(0, used).includes(name));
  return [
    { wasDropping, bare: bareNames().sort(), cutInUse },
    { wasDropping: true, bare: nameOnly.sort(), cutInUse: [] },
  ];
}

function counted({ claude, write, costs }) {
  write({
    [personal('forked')]: skill('Runs in a subagent.', 'context: fork'),
    [personal('denied')]: skill('Denied.'),
    [personal('manual')]: skill('Manual.', 'disable-model-invocation: true'),
    [personal('background')]: skill('Not for typing.', 'user-invocable: false'),
    [personal('titled')]: skill('Has a second name.', 'name: second'),
    'home/.claude/settings.json': JSON.stringify({ permissions: { deny: ['Skill(denied)'] } }),
  });
  const call = (name) => ({ name: 'Skill', input: { skill: name } });
  for (const prompt of ['/deploy', '/deploy now', '/second', '/forked now', '/background', '/clear', '/unknown'])
    claude(prompt);
  claude('hello', ['deploy', 'forked', 'denied', 'manual', 'unknown', 'clear'].map(call));
  claude('hello', ['deploy', 'deploy', 'second'].map(call));
  // Only listed skills have a cost, so these must be listed for a miscount to show.
  write({
    'home/.claude/settings.json': '{}',
    ...Object.fromEntries(['manual', 'clear', 'unknown'].map((name) => [personal(name), skill('Now listed.')])),
  });
  return [costs(), { deploy: [2, 3], forked: [1, 1], titled: [1, 1] }];
}

function reminded({ converse, write, change }) {
  const own = { hooks: [{ type: 'command', command: 'echo My own hook' }] };
  write({ 'home/.claude/settings.json': JSON.stringify({ hooks: { UserPromptSubmit: [own] } }) });
  const reached = (isOn) => {
    change({ type: 'reminder', layer: 'user', isOn });
    const sent = JSON.stringify(converse('hello', [])[0].messages);
    return ['consider each skill in your list', 'My own hook'].filter((text) => sent.includes(text)).length;
  };
  return [[true, false].map(reached), [2, 1]];
}

const CHECKS = {
  "the reminder hook reaches the model beside the user's own, until it is removed": reminded,
  'after fit, no description is dropped on the default model': (tools) => fitted(tools, undefined, 10),
  'after fit, no description is dropped on a 200k model': (tools) => fitted(tools, 'claude-sonnet-4-5', 2),
  'after fit has raised the budget, no description is dropped': (tools) => fitted(tools, 'claude-sonnet-4-5', 60),
  'typed and chosen uses are counted, but no failed call or built-in command': counted,
  'verify agrees with a real transcript': (tools) => verified(tools, false),
  'verify names an edit as the cause': (tools) => verified(tools, true),
  'after a rename, each name runs the file that the preview promised': (tools) =>
    previewed(tools, 'rename', path.join(tools.root, MINE), 'mine'),
  'after an archive, the name runs the file that the preview promised': (tools) =>
    previewed(tools, 'archive', path.join(tools.root, MINE)),
};

export function checkPromises(binary) {
  const holds = ([title, check]) =>
    withTree({ files: FILES }, (root) => {
      const flags = ['--project', startDirectory({}, root), '--managed-dir', path.join(root, 'etc/claude-code')];
      const node = (...args) =>
        JSON.parse(execFileSync(process.execPath, [...args, ...flags], { env: environment({}, root) }));
      const skillscope = (...args) => node(BIN, ...args, '--json');
      const costs = () =>
        Object.fromEntries(
          node('--input-type=module', '--eval', PRINT_COSTS, '--').items.flatMap(({ name, typed, chosen }) =>
            typed + chosen > 0 ? [[name, [typed, chosen]]] : [],
          ),
        );
      const change = (intent) =>
        node(
          '--input-type=module',
          '--eval',
          withServer(`await server.api('changes', ${JSON.stringify({ intent })})`),
          '--',
        );
      const converse = (prompt, calls, model) => runClaude(binary, { model }, root, prompt, calls);
      const claude = (prompt, calls = []) => fileRunIn(converse(prompt, calls).at(-1)?.messages);
      const write = (files) => {
        for (const [file, text] of Object.entries(files)) {
          fs.mkdirSync(path.dirname(path.join(root, file)), { recursive: true });
          fs.writeFileSync(path.join(root, file), text);
        }
      };
      const [actual, expected] = check({ root, skillscope, claude, converse, write, costs, change });
      const isKept = isDeepStrictEqual(actual, expected);
      console.log(
        isKept
          ? `Holds: ${title}`
          : `FAILS: ${title}\n  got      ${JSON.stringify(actual)}\n  expected ${JSON.stringify(expected)}`,
      );
      return isKept;
    });
  return Object.entries(CHECKS).map(holds).every(Boolean);
}
