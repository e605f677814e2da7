import type { Rule } from '../rule.ts';
import { pluginStale } from './plugin-stale.ts';
import { pluginUnpinned } from './plugin-unpinned.ts';

export const PLUGIN_RULES: Rule[] = [pluginStale, pluginUnpinned];
