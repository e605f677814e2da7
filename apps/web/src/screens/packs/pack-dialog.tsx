import { plural, visibleLine } from '@skillscope/core/presentation';
import { type ReactElement, useState } from 'react';
import { useChanges } from '../../changes/use-changes.ts';
import { Dialog } from '../../ui/dialog.tsx';
import { AddChoices } from './add-choices.tsx';
import { AddStep } from './add-step.tsx';
import { PluginStep } from './plugin-step.tsx';
import { RemoveStep } from './remove-step.tsx';
import { type OnDone, PLUGIN_VERBS, type Step } from './steps.ts';
import { SyncStep } from './sync-step.tsx';
import { UpdateStep } from './update-step.tsx';

export default function PackDialog({ first, onClose }: { first: Step; onClose(): void }): ReactElement {
  const { dismissNotice } = useChanges();
  const [{ step, waiting, made }, setProgress] = useState({ step: first, waiting: [] as Step[], made: [] as string[] });
  const onDone: OnDone = ({ done, next = [] } = {}) => {
    const [following, ...rest] = [...next, ...waiting];
    if (!following) return onClose();
    // The notice would cover the next step's button, so the dialog says what was done.
    dismissNotice();
    setProgress({ step: following, waiting: rest, made: done ? [...made, done] : made });
  };
  return (
    <Dialog title={visibleLine(titleOf(step))} holdsWork onClose={onClose}>
      {made.map((summary) => (
        <p key={summary} role="status" className="wrap-anywhere rounded-lg bg-good-wash px-3 py-2 text-good">
          Done: {visibleLine(summary)}
        </p>
      ))}
      <StepView key={JSON.stringify(step)} step={step} onDone={onDone} />
    </Dialog>
  );
}

function StepView({ step, onDone }: { step: Step; onDone: OnDone }): ReactElement {
  switch (step.kind) {
    case 'add':
      return <AddStep onDone={onDone} />;
    case 'add-new':
      return <AddChoices fetched={step.fetched} scope={step.to} only={step.names} onDone={onDone} />;
    case 'update':
      return <UpdateStep pack={step.pack} onDone={onDone} />;
    case 'remove':
      return <RemoveStep pack={step.pack} onDone={onDone} />;
    case 'sync':
      return <SyncStep onDone={onDone} />;
    case 'plugins':
      return <PluginStep wanted={step.wanted} onDone={onDone} />;
  }
}

function titleOf(step: Step): string {
  switch (step.kind) {
    case 'add':
      return 'Add a pack';
    case 'add-new':
      return `Add new skills from ${step.pack}`;
    case 'update':
      return `Update ${step.pack ?? 'all packs'}`;
    case 'remove':
      return `Remove ${step.pack}`;
    case 'sync':
      return 'Restore what is missing';
    case 'plugins': {
      const { action, plugins } = step.wanted;
      return `${PLUGIN_VERBS[action]} ${plugins.length === 1 ? plugins[0] : plural(plugins.length, 'plugin')}`;
    }
  }
}
