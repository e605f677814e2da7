import type { OtherAgent } from '../model/other-agent.ts';
import { codex } from './codex/agent.ts';
import { copilotCli } from './copilot-cli/agent.ts';
import { cursor } from './cursor/agent.ts';
import { geminiCli } from './gemini-cli/agent.ts';
import { opencode } from './opencode/agent.ts';

export const OTHER_AGENTS: OtherAgent[] = [codex, geminiCli, copilotCli, opencode, cursor];
