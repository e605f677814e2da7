import { planAgentState } from './changes/agents/plan-agent-state.ts';
import { planKeepOne } from './changes/agents/plan-keep-one.ts';
import { planShare } from './changes/agents/plan-share.ts';
import { planFit } from './changes/fit/plan-fit.ts';
import { lostCredentialNotes } from './changes/packs/lock-entries.ts';
import { planAddPack } from './changes/packs/plan-add.ts';
import { planRemovePack } from './changes/packs/plan-remove.ts';
import { planSyncPacks } from './changes/packs/plan-sync.ts';
import { planUpdatePack } from './changes/packs/update/plan-update.ts';
import { planDismiss, planKeepRequest, planPin } from './changes/plan-facts.ts';
import type { Planner } from './changes/planner.ts';
import { planApplyProfile } from './changes/profiles/apply-profile.ts';
import { planImportProfile, planRemoveProfile, planSaveProfile } from './changes/profiles/profiles.ts';
import { planPackStates } from './changes/settings/plan-pack-states.ts';
import { planPlugin } from './changes/settings/plan-plugin.ts';
import { planReminder } from './changes/settings/plan-reminder.ts';
import { planRemoveOverrides } from './changes/settings/plan-remove-overrides.ts';
import { planRepair } from './changes/settings/plan-repair.ts';
import { planStates } from './changes/settings/plan-states.ts';
import { withoutNeedlessExclude } from './changes/settings/target.ts';
import { planAccept } from './changes/skills/accepted.ts';
import { planArchive, planRestore } from './changes/skills/archive.ts';
import { planBringIn } from './changes/skills/plan-bring-in.ts';
import { planClearDuplicates } from './changes/skills/plan-clear-duplicates.ts';
import { planCreate, planRecreate, planSave, planSetField } from './changes/skills/plan-edits.ts';
import { planFix } from './changes/skills/plan-fix.ts';
import { planInstallSkill } from './changes/skills/plan-install-skill.ts';
import { planKeepOnly } from './changes/skills/plan-keep-only.ts';
import { planRename } from './changes/skills/plan-rename.ts';
import { planMakeSkill, planTransfer } from './changes/skills/plan-transfer.ts';
import type { Change } from './model/change.ts';
import type { Intent, IntentOf } from './model/intent.ts';

type Plan<Wanted> = (planner: Planner, intent: Wanted) => Change;

const PLANS: { [Type in Intent['type']]: Plan<IntentOf<Type>> } = {
  'set-state': planStates,
  'set-pack-state': planPackStates,
  'set-plugin': planPlugin,
  'set-agent-state': planAgentState,
  share: planShare,
  'keep-one': planKeepOne,
  reminder: planReminder,
  'remove-overrides': planRemoveOverrides,
  'repair-settings': planRepair,
  fit: planFit,
  fix: planFix,
  dismiss: planDismiss,
  pin: planPin,
  'keep-request': planKeepRequest,
  'save-profile': planSaveProfile,
  'import-profile': planImportProfile,
  'remove-profile': planRemoveProfile,
  'apply-profile': planApplyProfile,
  rename: planRename,
  archive: planArchive,
  restore: planRestore,
  'clear-duplicates': planClearDuplicates,
  transfer: planTransfer,
  'bring-in': planBringIn,
  'make-skill': planMakeSkill,
  'keep-only': planKeepOnly,
  accept: planAccept,
  'set-field': planSetField,
  save: planSave,
  recreate: planRecreate,
  create: planCreate,
  'add-pack': planAddPack,
  'update-pack': planUpdatePack,
  'remove-pack': planRemovePack,
  'sync-packs': planSyncPacks,
  'install-skill': planInstallSkill,
};

/** Turns an intent into the smallest change that fulfils it. Throws a Refusal when none is safe or would work. */
export function plan(files: Omit<Planner, 'confirmedPath'>, intent: Intent): Change {
  const planner = { ...files, confirmedPath: intent.confirmedPath };
  const change = (PLANS[intent.type] as Plan<Intent>)(planner, intent);
  return {
    ...change,
    notes: [...change.notes, ...lostCredentialNotes(change.operations)],
    operations: change.operations.map((operation) => withoutNeedlessExclude(planner, operation)),
  };
}
