import { type IntentOf, isPluginKey, ownPlugins, Refusal, type SkillUpdate, type UpdateReport } from '@skillscope/core';
import { fetchUpdates, reportUpdates } from '@skillscope/disk';
import { answerTo, changePacks, fetching } from '../change-packs.ts';
import { changePlugin, thenPlugins } from '../change-plugins.ts';
import type { Context } from '../context.ts';
import { paint } from '../output/terminal.ts';
import { updateJson, updateLines } from '../output/update-report.ts';

type UpdatePack = IntentOf<'update-pack'>;
type Choice = UpdatePack['skills'][number]['choice'];

interface UpdateFlags {
  keepMine?: string[];
  takeTheirs?: string[];
}

export async function update(context: Context, pack: string | undefined, flags: UpdateFlags): Promise<void> {
  const { workspace, request } = context;
  const fetched = await fetching(context, (options) => fetchUpdates(workspace, request, { ...options, pack }));
  const { skipped } = fetched;
  const keys = fetched.plugins.map(({ name }) => name).filter(isPluginKey);
  if (pack !== undefined && keys.length > 0) return changePlugin(context, { action: 'update', plugins: keys });
  const installed = keys.length > 0 ? ownPlugins(workspace.files.open, workspace.inventory(request).snapshot) : [];
  let { intent } = fetched;
  let report = reportUpdates(workspace, request, intent);

  /** Whether there was any choice to take over. */
  function takeChoices(choices: Map<string, Choice>): boolean {
    if (![...choices.values()].some(Boolean)) return false;
    intent = {
      ...intent,
      skills: intent.skills.map((one) => ({ ...one, choice: choices.get(one.key) ?? one.choice })),
    };
    report = reportUpdates(workspace, request, intent);
    return true;
  }

  takeChoices(givenChoices(report, flags));
  await changePacks(context, intent, {
    choose: async () => (takeChoices(await askedChoices(report)) ? intent : undefined),
    lines: () => updateLines(report, skipped, pack),
    json: () => updateJson(report, skipped),
    showsOwnDiff: true,
    plugins: thenPlugins(context, { action: 'update', plugins: installed }),
  });
  if ([...skillsOf(report).map(({ label }) => label), ...skipped].some(({ tone }) => tone === 'bad'))
    process.exitCode = 1;
}

const skillsOf = ({ packs }: UpdateReport): SkillUpdate[] => packs.flatMap(({ skills }) => skills);

function givenChoices(report: UpdateReport, { keepMine = [], takeTheirs = [] }: UpdateFlags): Map<string, Choice> {
  const twice = keepMine.find((name) => takeTheirs.includes(name));
  if (twice) throw new Refusal(`Give either --keep-mine or --take-theirs for ${twice}.`);
  return new Map(
    [...keepMine, ...takeTheirs].flatMap((name) => {
      const skills = skillsOf(report).filter((skill) => skill.name === name && skill.hasChoice);
      if (skills.length === 0)
        throw new Refusal(`No skill called ${name} waits for a choice. To see which do, leave that option out.`);
      return skills.map(({ key }) => [key, keepMine.includes(name) ? 'mine' : 'theirs'] as const);
    }),
  );
}

async function askedChoices(report: UpdateReport): Promise<Map<string, Choice>> {
  const answers = new Map<string, Choice>();
  for (const { key, name, isWaiting } of skillsOf(report)) {
    if (!isWaiting) continue;
    const { default: select } = await import('@inquirer/select');
    const choices: { name: string; value: Choice }[] = [
      { name: 'Decide later', value: undefined },
      { name: 'Keep mine, and skip this version', value: 'mine' },
      { name: 'Take theirs, and archive mine', value: 'theirs' },
    ];
    answers.set(key, await answerTo(select({ message: paint(`What about ${name}?`), choices })));
  }
  return answers;
}
