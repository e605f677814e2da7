import {
  arrivingSkills,
  type Change,
  type Intent,
  type Inventory,
  type OfferedSkill,
  type PackEffects,
  type Preview,
  packEffects,
} from '@skillscope/core';
import { lookAhead } from '../intents.ts';
import type { Request } from '../request.ts';
import { contentsOf } from '../trust.ts';
import type { Workspace } from '../workspace.ts';

/** What the terminal, its JSON and the page show before any change of packs. */
export interface PackPreview extends Preview, PackEffects {
  fingerprint: string;
  skills: OfferedSkill[];
}

export function previewPacks(
  workspace: Workspace,
  request: Request,
  intent: Intent,
  before: Inventory = workspace.inventory(request),
): { preview: PackPreview; change: Change } {
  const { preview, change, after, openAfter } = lookAhead(workspace, request, intent, before);
  const arriving = arrivingSkills(before, after, openAfter, change.operations);
  const effects = packEffects({
    before,
    after,
    openAfter,
    arriving,
    contentsOf: (skill) => contentsOf(skill, openAfter),
  });
  return { preview: { ...preview, ...effects, skills: change.offered ?? [] }, change };
}
