// The parts from which commands are declared.
import { AGENT_IDS, type AgentId, NoEffect, OWN_SCOPES, WRITABLE_LAYERS } from '@skillscope/core';
import { Argument, type Command, InvalidArgumentError, Option } from 'commander';
import { type Context, openContext } from './context.ts';
import { RefusalWithOffers } from './output/offers.ts';

export const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];

export const wholeNumber =
  (max: number) =>
  (value: string): number => {
    if (!/^\d+$/.test(value) || Number(value) > max)
      throw new InvalidArgumentError(`Give a whole number up to ${max}.`);
    return Number(value);
  };

/** Commander lists an argument's allowed values in the help only if the argument has a description. */
export const oneOf = (name: string, description: string, values: readonly string[]): Argument =>
  new Argument(name, description).choices(values);

/** Text for `addHelpText`. e2e/terminal/help.test.js runs every example. */
export const examples = (...lines: string[]): string =>
  ['', 'Examples:', ...lines.map((line) => `  skillscope ${line}`)].join('\n');

type Action = (context: Context, ...args: never[]) => void | Promise<void>;

/**
 * Returns a function that makes a command's action: it opens the context, and passes the arguments on to the export
 * called `name`. The module is loaded only then, so that no command compiles the code of the others.
 */
export const actionMaker =
  (distDir: string) =>
  <Name extends string>(load: () => Promise<Record<NoInfer<Name>, Action>>, name: Name) =>
  async (...args: unknown[]): Promise<void> => {
    // Commander passes the command last.
    const context = await openContext((args.at(-1) as Command).optsWithGlobals(), distDir);
    const [module] = await Promise.all([load(), context.workspace.readTranscripts(context.request, 'quick')]);
    try {
      await module[name](context, ...(args as never[]));
    } catch (error) {
      throw error instanceof NoEffect ? new RefusalWithOffers(error, context) : error;
    }
  };

export type Run = ReturnType<typeof actionMaker>;

function collectAgents(value: string, earlier: AgentId[] = []): AgentId[] {
  const ids = AGENT_IDS.filter((id) => value === id || value === 'all');
  if (ids.length === 0) throw new InvalidArgumentError(`The agents are ${AGENT_IDS.join(', ')}.`);
  return [...new Set([...earlier, ...ids])];
}

/** Gives a list of agents: the flag can be repeated, and `all` stands for every agent. */
export const agentOption = (description: string): Option =>
  new Option('--agent <id>', `${description}: ${AGENT_IDS.join(', ')}`).argParser(collectAgents);

export const scopeOption = (description: string): Option => new Option('--to <scope>', description).choices(OWN_SCOPES);

export const writer = (parent: Command, name: string, description: string): Command =>
  parent.command(name).description(description).option('--dry-run', 'show the change without making it');

export const fileWriter = (parent: Command, name: string, description: string): Command =>
  writer(parent, name, description).option(
    '--through-link <path>',
    'confirm a real path that a link leads to, outside the project',
  );

export const settingsWriter = (parent: Command, name: string, description: string): Command =>
  fileWriter(parent, name, description).addOption(
    new Option('--layer <layer>', 'where to save (default: local; user outside a project)').choices(WRITABLE_LAYERS),
  );
