import {
  baseName,
  describeListingEffect,
  describeRuns,
  type Intent,
  type Inventory,
  itemPathOf,
  type Preview,
  parentOf,
  plural,
  Refusal,
  type Skill,
} from '@skillscope/core';
import { absolutePath } from '@skillscope/disk';
import { assertWritable, type Context } from '../context.ts';
import { closingLines, operationLines } from '../output/operations.ts';
import { paint, pathShortener, print, printJson } from '../output/terminal.ts';

interface WriteFlags {
  dryRun?: boolean;
  throughLink?: string;
}

export const rename = (context: Context, file: string, name: string, flags: WriteFlags): Promise<void> =>
  resolveClash(context, file, flags, (id) => ({ type: 'rename', id, name }));

export const archive = (context: Context, file: string, flags: WriteFlags): Promise<void> =>
  resolveClash(context, file, flags, (id) => ({ type: 'archive', ids: [id] }));

async function resolveClash(
  context: Context,
  file: string,
  { dryRun = false, throughLink }: WriteFlags,
  intentFor: (id: string) => Intent,
): Promise<void> {
  const { workspace, request, flags } = context;
  if (!dryRun) assertWritable(context);
  const inventory = workspace.inventory(request);
  const intent = {
    ...intentFor(skillAt(context, inventory, file).id),
    confirmedPath: throughLink && absolutePath(throughLink),
  };
  const { fingerprint, ...preview } = workspace.preview(request, intent, inventory);
  const { id } = dryRun ? { id: null } : await workspace.change(request, intent, { previewed: fingerprint });
  if (flags.json) return printJson({ id, ...preview, dryRun });

  print([
    paint(`${dryRun ? 'Dry run: ' : ''}${preview.summary}.`, 'bold'),
    ...previewLines(preview, pathShortener(inventory.snapshot)),
    ...closingLines({ id, reload: preview.reload }, flags),
  ]);
}

/** A path names the link that it ends in, never that link's target. */
function skillAt({ workspace }: Context, inventory: Inventory, given: string): Skill {
  const placeOf = (path: string): string => `${workspace.files.open(parentOf(path)).real}/${baseName(path)}`;
  const path = absolutePath(given);
  const pathsOf = ({ file }: Skill): string[] => (file === null ? [] : [file, itemPathOf(inventory, file)]);
  const skill =
    inventory.skills.find((candidate) => pathsOf(candidate).includes(path)) ??
    inventory.skills.find(
      (candidate) =>
        candidate.file && placeOf(itemPathOf(inventory, candidate.file)) === placeOf(itemPathOf(inventory, path)),
    );
  if (skill) return skill;
  const copies = inventory.skills.flatMap(({ name, file }) =>
    name === given && file ? itemPathOf(inventory, file) : [],
  );
  const hint =
    copies.length > 0 ? ` The name ${given} is held by: ${copies.join(', ')}` : ' skillscope list shows their files.';
  throw new Refusal(`${path} is not a skill or a command here.${hint}`);
}

function previewLines(
  { operations, names, listing, elsewhere, ties, notes }: Preview,
  short: (path: string) => string,
): string[] {
  const warnings = [
    ...elsewhere.map(
      ({ name, after, projects }) =>
        `In ${plural(projects.length, 'other project')}, /${name} then ${describeRuns(after, short)}.`,
    ),
    ...ties.flatMap(({ text, files }) => [text, ...files.map((file) => `  ${short(file)}`)]),
    ...notes.map(({ text }) => text),
  ];
  return [
    ...operationLines(operations, short),
    '',
    paint('Afterwards', 'bold'),
    ...names.map(({ name, after }) => paint(`  /${name} ${describeRuns(after, short)}`)),
    paint(`  Listing: ${describeListingEffect(listing)}`),
    ...(warnings.length > 0 ? ['', ...warnings.map((line) => paint(line, 'yellow'))] : []),
  ];
}
