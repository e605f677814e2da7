import { count, failsCheck, healthHeadline, isErrorOrWarning, isIncomplete, plural, totalIn } from '@skillscope/core';
import { checkHealth, fixFindings, loadAgents } from '@skillscope/disk';
import { type Context, DEFAULT_MAX_FOLDERS } from '../context.ts';
import { annotation } from '../output/annotations.ts';
import { fixLines, groupLines } from '../output/check-lines.ts';
import { findingJson } from '../output/findings.ts';
import { sarifLog } from '../output/sarif.ts';
import { paint, pathShortener, print, printJson } from '../output/terminal.ts';
import { refuseIfReadOnly } from '../write-flags.ts';

const EXIT_FAILED = 1;
const EXIT_INCOMPLETE = 3;

export async function check(context: Context, target: string | undefined): Promise<void> {
  const { workspace, flags } = context;
  const { maxFolders = DEFAULT_MAX_FOLDERS, all = false, strict = false, dryRun = false } = flags;
  const request = { ...context.request, maxFolders };
  const agents = await loadAgents(workspace, flags.agent);
  const options = { isIsolated: flags.isolated, ignoresConfig: flags.config === false, agents, asked: flags.agent };
  const showsAll = all || target !== undefined;
  if (flags.fix) refuseIfReadOnly(flags);
  const fixes =
    flags.fix && (await fixFindings(workspace, request, target, { ...options, fixesAll: showsAll, dryRun }));

  const { checked, dismissed, groups, config, repository = '.' } = checkHealth(workspace, request, target, options);
  const complete = !isIncomplete(groups);
  if (failsCheck(groups, strict)) process.exitCode = EXIT_FAILED;
  else if (!complete && !flags.allowIncomplete) process.exitCode = EXIT_INCOMPLETE;

  const shown = groups.filter(({ severity }) => showsAll || isErrorOrWarning(severity));
  if (flags.sarif) return printJson(sarifLog(shown, repository, config?.effect ? [config.effect] : []));
  if (flags.json) {
    return printJson({
      checked,
      dismissed,
      silenced: config?.silenced ?? 0,
      lowered: config?.lowered ?? 0,
      config: config?.file ?? null,
      complete,
      findings: groups.flatMap(({ findings }) => findings.map(findingJson)),
      fix: fixes ? { ...fixes, dryRun } : undefined,
    });
  }

  const short = pathShortener({
    machine: workspace.machine,
    project: workspace.realProject(target ? '.' : request.project),
  });
  const leftOut = totalIn(groups) - totalIn(shown);
  const lines = shown.flatMap((group) =>
    flags.github
      ? group.findings.map((finding) => annotation(group, finding, repository))
      : groupLines(group, short, all),
  );
  const remarks = [
    !failsCheck(groups, false) && failsCheck(groups, strict) && ' With --strict, a warning fails the check.',
    !complete && !flags.allowIncomplete && ' Add --allow-incomplete to accept what was skipped.',
    dismissed > 0 && ` ${count(dismissed)} dismissed.`,
    config?.effect && ` ${config.effect} Add --no-config to check without it.`,
    leftOut > 0 && ` Add --all for ${plural(leftOut, 'note')} on advice and portability.`,
  ];
  const summary =
    paint(`${healthHeadline(groups)} in ${plural(checked, 'file')}.`, 'bold') + remarks.filter(Boolean).join('');
  print([...(fixes ? fixLines(fixes, short, flags) : []), ...lines, summary]);
}
