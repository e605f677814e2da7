// npm run bench:add [CLONE...]: times `add` in turns with `skills add`, on generated clones or the given ones.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { BOTH_AGENTS, installSkillsCli, offline, SKILLS_VERSION } from '../support/skills-cli.js';
import { makeRepository } from '../support/sources.js';
import { BIN, makeTree, skill } from '../support/tree.js';
import { elapsed, medians, RUNS } from './timing.js';

const SIZES = [48, 404];
const { node, cli } = installSkillsCli();

function generateClone(tree, total) {
  const body = 'Read the report, check each figure against its source, and say what differs.\n\n'.repeat(100);
  const files = Array.from({ length: total }, (_, index) => [
    [
      `skills/skill-${index}/SKILL.md`,
      skill(`Use for task ${index}. ${body.slice(0, 76)}`, `name: skill-${index}`, body),
    ],
    [`skills/skill-${index}/references/notes.md`, body],
    [`skills/skill-${index}/scripts/run.sh`, `echo ${index}\n`],
  ]);
  return makeRepository(tree, `pack-${total}`, Object.fromEntries(files.flat())).path;
}

async function measure(clone) {
  const counts = new Set();
  const inFreshHome = (argsFor) => async () => {
    const tree = makeTree();
    const env = { PATH: process.env.PATH, HOME: tree.home, DO_NOT_TRACK: '1' };
    const time = await elapsed(() =>
      execFileSync(...offline(node, ...argsFor(tree)), { cwd: tree.project, env, maxBuffer: 1 << 30 }),
    );
    counts.add(fs.readdirSync(`${tree.home}/.claude/skills`).length);
    tree.remove();
    return time;
  };
  const { ours, theirs } = await medians({
    ours: inFreshHome((tree) => [BIN, ...tree.flags, 'add', clone, '--scope', 'user', '--yes']),
    theirs: inFreshHome(() => [cli, 'add', clone, '--global', '--yes', '--skill', '*', ...BOTH_AGENTS]),
  });
  console.log(
    `| ${[...counts].join(' and ')} | ${Math.round(ours)} | ${Math.round(theirs)} | ${(theirs / ours).toFixed(1)}× |`,
  );
}

console.log(`Medians of ${RUNS} runs in ms, both on Node ${execFileSync(node, ['--version']).toString().trim()}.\n`);
console.log(`| Skills | \`skillscope add\` | \`skills add\` ${SKILLS_VERSION} | Faster |\n| --- | --- | --- | --- |`);
const given = process.argv.slice(2).map((clone) => path.resolve(process.env.INIT_CWD ?? '.', clone));
const sources = makeTree();
for (const clone of given.length > 0 ? given : SIZES.map((size) => generateClone(sources, size))) await measure(clone);
sources.remove();
