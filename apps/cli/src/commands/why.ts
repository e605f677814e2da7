import {
  type Explanation,
  explain,
  holderLabel,
  LAYER_LABELS,
  type LookUp,
  lookUp,
  lookUpWithShellLines,
  NEVER_SEARCHED,
  readPacks,
  remediesFor,
  type Skill,
  type StateSetter,
  skillSource,
  statusLabel,
  type WithShell,
} from '@skillscope/core';
import { checkCopies, hashReader, loadAgents, openUncached, predictAgents, searchEverywhere } from '@skillscope/disk';
import { type Context, otherAgentIn } from '../context.ts';
import { explanationLines, section } from '../output/explanations.ts';
import { findingJson, findingLines } from '../output/findings.ts';
import { offerLine, offersWithCommands } from '../output/offers.ts';
import {
  type Cell,
  paint,
  pathShortener,
  print,
  printJson,
  printProblems,
  quiet,
  type Shorten,
  table,
} from '../output/terminal.ts';

const MAX_PLACES = 25;

export async function whyCommand(context: Context, given: string): Promise<void> {
  const { workspace, request, flags } = context;
  const agent = otherAgentIn(flags);
  if (agent) return (await import('./one-agent.ts')).whyOfAgent(context, agent, given);

  const inventory = workspace.inventory(request);
  const { snapshot } = inventory;
  const byName = lookUp(inventory, given, () => searchEverywhere(snapshot, workspace.dataDir));
  const answer = lookUpWithShellLines(byName, openUncached, snapshot);
  const { headline, copies, matches, unread, plugins, lookedIn, notSearched } = answer;
  const allCopies = [answer, ...matches].flatMap((match) => match.copies);
  const agents = predictAgents(workspace, request, await loadAgents(workspace));
  const { findings, fixes } = checkCopies(workspace, inventory, allCopies, agents);
  const offers = offersWithCommands(
    [...unread.flatMap(({ fix }) => fix ?? []), ...fixes, ...remediesFor(inventory, allCopies)],
    context,
    inventory,
  );
  const packs = readPacks(workspace.files.open, inventory);
  const sources = allCopies.flatMap(({ id, file }) => {
    const source = skillSource(hashReader(workspace), inventory, packs, id);
    return source ? { id, file: file ?? '', ...source } : [];
  });
  if (flags.json) {
    const found = { headline, sources, matches: matches.map(jsonOf), unread, plugins, lookedIn, notSearched, offers };
    printJson({ ...jsonOf(answer), ...found, findings: findings.map(findingJson), problems: snapshot.problems });
    return;
  }

  const short = pathShortener(snapshot);
  const verdicts = [answer, ...matches].flatMap(({ shell }) => shell);
  const untold = findings.filter(
    ({ skill, message }) => !verdicts.some(({ id, cause }) => id === skill?.id && cause === message),
  );
  const isNowhere =
    [copies, matches, unread].every(({ length }) => length === 0) &&
    plugins.every(({ status }) => status === 'partly-loaded');
  print([
    ...(headline ? [paint(headline, 'bold')] : []),
    ...(copies.length > 0 ? answerLines(answer, short) : []),
    ...plugins.flatMap(({ key, explanations }) =>
      section(`The plugin ${key}`, explanations.length > 0 ? explanationLines(explanations, short) : ['It loads.']),
    ),
    ...matches.flatMap((match) => ['', ...answerLines(match, short)]),
    ...unread.flatMap(({ file, code, cause, next }) =>
      section(
        `${short(file)}: ${code === 'only-in-lock-file' ? 'Missing' : 'Not read'}`,
        explanationLines([{ tone: 'bad', cause, next }], short),
      ),
    ),
    ...(sources.length > 0
      ? section(
          'Where it came from',
          sources.map(({ file, summary, modified }) =>
            paint(
              `${allCopies.length > 1 ? `${short(file)}: ` : ''}${summary}${modified ? ' It has been edited since.' : ''}`,
            ),
          ),
        )
      : []),
    ...(untold.length > 0
      ? section(
          'Health',
          untold.flatMap((finding) => findingLines(finding, short)),
        )
      : []),
    ...(offers.length > 0 ? section('What you can do (add --dry-run to preview)', offers.map(offerLine)) : []),
    ...(isNowhere ? searchLines(answer, short) : []),
  ]);
  printProblems(snapshot);
}

const jsonOf = ({ name, runs, copies, setters, shell }: WithShell): object => ({
  name,
  runs: { user: runs.user?.file ?? null, model: runs.model?.file ?? null },
  copies: copies.map((skill) => ({
    ...skill,
    reasons: skill.reasons.map((reason) => ({ ...reason, ...explain(reason) })),
  })),
  setters,
  shell,
});

const searchLines = ({ lookedIn, notSearched }: LookUp, short: Shorten): string[] => [
  ...section('Looked in', [
    ...lookedIn.slice(0, MAX_PLACES).map((folder) => paint(short(folder))),
    ...(lookedIn.length > MAX_PLACES ? [`and ${lookedIn.length - MAX_PLACES} more, which --json lists`] : []),
  ]),
  ...section('Not searched', [
    ...notSearched.map(({ file, message }) => paint(`${short(file)}: ${message}`)),
    NEVER_SEARCHED,
  ]),
];

function answerLines({ name, runs, copies, holders, setters, shell }: WithShell, short: Shorten): string[] {
  const stateKey = setters.find(({ key }) => key !== undefined && key !== name)?.key;
  const place = (file: string | null): string => (file === null ? 'built in' : short(file));
  const shellOf = (skill: Skill): Explanation[] => shell.filter(({ id }) => id === skill.id);
  const outcome = (skill: Skill | undefined): string => {
    if (!skill) return 'nothing';
    if (skill.file === null) return 'the built-in entry';
    return short(skill.file) + (shellOf(skill).length > 0 ? ', unless a shell line stops it' : '');
  };
  const runRows = [
    [`Typing /${name} runs`, outcome(runs.user)],
    ["Claude's own call runs", outcome(runs.model)],
  ];
  const holderRows = holders.map((holder) => [holderLabel(holder), holder.role, place(holder.file)]);
  const setterRows = setters.map((setter) => [
    LAYER_LABELS[setter.layer],
    ...setterCells(setter),
    quiet(short(setter.file)),
  ]);
  return [
    ...table(runRows, { maxWidth: 80 }),
    ...section('Who holds the name', table(holderRows)),
    ...section(`Who sets the state${stateKey ? `, through ${stateKey}` : ''}`, table(setterRows)),
    ...copies.flatMap((skill) =>
      section(`${place(skill.file)}: ${statusLabel(skill).text}`, reasonLines(skill, shellOf(skill), short)),
    ),
  ];
}

function reasonLines(skill: Skill, shell: Explanation[], short: Shorten): string[] {
  const explanations = [...skill.reasons.map(explain), ...shell];
  if (explanations.length === 0) return ['Nothing keeps it from loading.'];
  return explanationLines(explanations, short, skill.file);
}

function setterCells({ key, value, inEffect, isVoid }: StateSetter): Cell[] {
  if (isVoid) return [{ text: 'file ignored', tone: 'bad' }, ''];
  if (key === undefined) return [quiet('not set'), ''];
  return [JSON.stringify(value), inEffect ? { text: 'In effect', tone: 'good' } : quiet('Outranked')];
}
