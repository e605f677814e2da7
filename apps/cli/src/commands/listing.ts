import { count, type ListingEntry, listingLine, listingTotals, packShares, Refusal, readPacks } from '@skillscope/core';
import { type Context, otherAgentIn } from '../context.ts';
import { paint, paintLabel, print, printJson, printProblems, table } from '../output/terminal.ts';

export async function listing(context: Context): Promise<void> {
  const { workspace, request, flags } = context;
  const agent = otherAgentIn(flags);
  if (agent && flags.packs) throw new Refusal('--packs is only for the listing of Claude Code.');
  if (agent) return (await import('./one-agent.ts')).listingOfAgent(context, agent);

  const inventory = workspace.inventory(request);
  const { entries, later, budget, cap } = inventory.listing;
  const { headline, used, wanted } = listingTotals(inventory);
  const shares = flags.packs ? packShares(inventory, readPacks(workspace.files.open, inventory)) : undefined;
  if (flags.json) {
    const plain = ({ skill: { name, file, scope, status }, line, columns }: ListingEntry) => ({
      name,
      line,
      columns,
      file,
      scope,
      status,
    });
    const dropped = entries.filter(({ skill }) => skill.status === 'dropped').map(({ skill }) => skill.name);
    const { problems } = inventory.snapshot;
    printJson({
      model: budget.model,
      budget: budget.columns,
      used,
      wanted,
      cap,
      dropped,
      entries: entries.map(plain),
      later: later.map(plain),
      packs: shares,
      problems,
    });
    return;
  }

  const format = (entry: ListingEntry): string => markedEntry(entry, cap);
  const model = budget.isLearnt ? `${budget.model}, as in your last conversation` : budget.model;
  const figures = `${count(wanted)} characters wanted, ${count(used)} sent, budget ${count(budget.columns)}`;
  print([
    paint(`${headline}.`, 'bold'),
    paint(`${figures} (model: ${model}). Claude does not get what is in ⟦ ⟧.`, 'dim'),
    '',
    ...(shares
      ? [
          ...table(
            shares.map(({ name, columns }) => [name, count(columns)]),
            { rightAligned: [1] },
          ),
          '',
        ]
      : []),
    ...entries.map(format),
    ...(later.length > 0 ? ['', paint('Added once the files in play are read:', 'bold'), ...later.map(format)] : []),
  ]);
  printProblems(inventory.snapshot);
}

/** Formats an entry with its marker, followed by one line for each piece of text that Claude does not get. */
function markedEntry(entry: ListingEntry, cap: number): string {
  const { segments, mark } = listingLine(entry, cap);
  const marker = mark ? ` ${paintLabel({ ...mark, text: `⟦${mark.text}⟧` })}` : '';
  const losses = segments
    .filter((segment) => segment.kind === 'lost')
    .map((loss) => `    ${paint(`⟦${loss.marker}: ${loss.text}⟧`, 'dim')}`);
  return [paint(entry.line) + marker, ...losses].join('\n');
}
