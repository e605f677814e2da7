import { TRUST_CAVEAT } from '@skillscope/core';
import { readTrust } from '@skillscope/disk';
import { type Context, DEFAULT_MAX_FOLDERS } from '../context.ts';
import { paint, pathShortener, print, printJson } from '../output/terminal.ts';
import { itemJson, itemLines } from '../output/trust-items.ts';

export function trust({ workspace, request, flags }: Context, target: string | undefined): void {
  const { headline, isComplete, items } = readTrust(workspace, { ...request, maxFolders: DEFAULT_MAX_FOLDERS }, target);
  if (flags.json) {
    printJson({ headline, complete: isComplete, items: items.map(itemJson) });
    return;
  }
  const short = pathShortener({
    machine: workspace.machine,
    project: workspace.realProject(target ? '.' : request.project),
  });
  const firstOwn = items.findIndex(({ isFromProject }) => !isFromProject);
  const lines = items.flatMap((item, index) => [
    ...(index === firstOwn ? [paint('From your own setup', 'underline'), ''] : []),
    ...itemLines(item, short),
    '',
  ]);
  print([...lines, paint(`${headline}.`, 'bold'), TRUST_CAVEAT]);
}
