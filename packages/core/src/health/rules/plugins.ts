import type { Rule } from '../rule.ts';

export const PLUGIN_RULES: Rule[] = [];
