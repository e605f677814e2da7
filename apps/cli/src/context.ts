import { type AgentId, type OwnScope, parentOf, Refusal, type WritableLayer } from '@skillscope/core';
import { absolutePath, machineOf, type Request, userDataDir, Workspace } from '@skillscope/disk';
import { paint } from './output/terminal.ts';
import { mayWrite } from './write-flags.ts';

/** The flags of the program and of the command, as `program.ts` and `groups` declare them. */
export interface Flags {
  project?: string;
  addDir?: string[];
  model?: string;
  touch?: string[];
  managedDir?: string;
  agent?: AgentId[];
  json?: boolean;
  demo?: boolean;
  readOnly?: boolean;
  port?: number;
  open?: boolean;
  newToken?: boolean;
  dryRun?: boolean;
  yes?: boolean;
  layer?: WritableLayer;
  throughLink?: string;
  to?: OwnScope;
  description?: string;
  whenToUse?: string;
  value?: string;
  remove?: boolean;
  replace?: boolean;
  plugins?: boolean;
  packs?: boolean;
  pack?: string;
  apply?: boolean;
  all?: boolean;
  github?: boolean;
  maxFolders?: number;
  allowIncomplete?: boolean;
  strict?: boolean;
  isolated?: boolean;
  sarif?: boolean;
  config?: boolean;
  fix?: boolean;
}

/** The agent that a command about one agent is asked about. It is undefined for Claude Code. */
export function otherAgentIn({ agent: [id, ...more] = [] }: Flags): Exclude<AgentId, 'claude'> | undefined {
  if (more.length > 0) throw new Refusal('This command takes one agent. To compare several: skillscope agents');
  return id === 'claude' ? undefined : id;
}

/** A check runs once and watches nothing, so it can search much further than the page does. */
export const DEFAULT_MAX_FOLDERS = 100_000;

/** What every command works with. */
export interface Context {
  flags: Flags;
  workspace: Workspace;
  request: Request;
}

export async function openContext(flags: Flags, distDir: string): Promise<Context> {
  const scenario = { model: flags.model, touchedFiles: flags.touch };
  if (flags.demo) {
    const { workspace, request } = (await import('./demo/create-demo.ts')).createDemo();
    return { flags, workspace, request: { ...request, ...scenario } };
  }

  const workspace = new Workspace(machineOf(process.env, undefined, flags.managedDir), userDataDir());
  if (mayWrite(flags)) await recover(workspace);
  const project = flags.project ?? currentProject(workspace, distDir);
  return { flags, workspace, request: { project, addedDirs: flags.addDir, ...scenario } };
}

/** Recovers an interrupted change. A failure is only printed: reads still work, and writes fail with the same error. */
async function recover(workspace: Workspace): Promise<void> {
  const outcome = await workspace.recover().catch((error) => {
    if (error instanceof Refusal) return error.message;
    throw error;
  });
  if (outcome) console.error(paint(`note: ${outcome}`));
}

/** Returns null in the home directory and in Skillscope's own clone (where `npm start` runs): neither is a project. */
function currentProject(workspace: Workspace, distDir: string): string | null {
  const here = workspace.realProject('.');
  const outside = [workspace.machine.home, parentOf(absolutePath(distDir))].map((path) => workspace.realProject(path));
  return outside.includes(here) ? null : here;
}
