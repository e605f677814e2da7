import { describePluginChange, type PluginRequest, visible, visibleLine } from '@skillscope/core/presentation';
import type { Jobs } from '@skillscope/server/api';
import type { ReactElement } from 'react';
import { useJob } from '../../api/use-job.ts';
import { LayerPicker } from '../../changes/pickers.tsx';
import { useChanges } from '../../changes/use-changes.ts';
import { DefaultButton } from '../../ui/buttons.tsx';
import { Section } from '../../ui/layout.tsx';
import { ShortList } from '../../ui/short-list.tsx';
import { FOOTER, FORM } from './change-form.tsx';
import { FileDifferences, KeyDifferences } from './differences.tsx';
import { CanRun, Effects } from './effects.tsx';
import { JobStatus, useStartedJob } from './job-status.tsx';
import { type OnDone, PLUGIN_VERBS } from './steps.ts';
import { OfferedSkills } from './sync-step.tsx';

interface Props {
  wanted: PluginRequest;
  onDone: OnDone;
}

export function PluginStep({ wanted, offersScope, onDone }: Props & { offersScope?: boolean }): ReactElement {
  const { layer } = useChanges();
  const scope = offersScope ? layer : undefined;
  return <PluginChange key={scope} wanted={{ ...wanted, scope }} onDone={onDone} />;
}

/** Claude Code makes this change, so it is a job and not an intent, and undo cannot take it back. */
function PluginChange({ wanted, onDone }: Props): ReactElement {
  const looking = useStartedJob('preview-plugins', wanted);
  const change = useJob('change-plugins');
  const preview = looking.result;
  if (change.result) return <Changed {...change.result} onDone={onDone} />;
  const picker = wanted.scope && (
    <fieldset disabled={change.progress !== undefined}>
      <LayerPicker verb="Install" />
    </fieldset>
  );
  if (!preview)
    return (
      <div className={FORM}>
        {picker}
        <JobStatus job={looking} onCancel={() => onDone()} onRetry={looking.retry} />
      </div>
    );

  const { plugins, skipped, skills, differences, commands, undo, fingerprint } = preview;
  const hasWork = commands.length > 0;
  function lookAgain(): void {
    change.cancel();
    looking.retry();
  }
  return (
    <div className={FORM}>
      {picker}
      {plugins.length > 0 && <ShortList items={plugins}>{(one) => visibleLine(describePluginChange(one))}</ShortList>}
      {skipped.map(({ key, because }) => (
        <p key={key} role="alert" className="wrap-anywhere rounded-lg bg-bad-wash px-3 py-2 text-bad">
          {visibleLine(`Cannot ${wanted.action} ${key}. ${because}`)}
        </p>
      ))}
      {differences && <KeyDifferences {...differences} />}
      {differences && <FileDifferences files={differences.files} />}
      {wanted.action === 'install' && <OfferedSkills title="Skills" skills={skills} />}
      <Effects preview={preview} knowsListing={hasWork && plugins.some(({ unread }) => !unread)} />
      {hasWork && wanted.action !== 'remove' && <CanRun items={preview.trust} />}
      {hasWork && (
        <Section title="Claude Code will be run as">
          <ShortList items={commands}>
            {(line) => <code className="font-mono text-xs">{visibleLine(line)}</code>}
          </ShortList>
        </Section>
      )}
      <div className={FOOTER}>
        {/* A cancelled call may have done part of its work, so the preview is made again. */}
        <JobStatus job={change} onCancel={lookAgain} onRetry={lookAgain} />
        <p className="wrap-anywhere flex items-center gap-3 text-soft">
          <DefaultButton
            disabled={!hasWork || change.progress !== undefined}
            onClick={() => change.start({ wanted, previewed: fingerprint })}
          >
            {PLUGIN_VERBS[wanted.action]}
          </DefaultButton>
          {hasWork ? visible(undo) : 'There is nothing to change.'}
        </p>
      </div>
    </div>
  );
}

function Changed({
  summary,
  reload,
  notes,
  undo,
  onDone,
}: Jobs['change-plugins']['result'] & { onDone: OnDone }): ReactElement {
  return (
    <div className={`${FORM} wrap-anywhere items-start`}>
      <p role="status">
        <strong className="font-semibold">Done: {visibleLine(summary)}.</strong> {reload}
      </p>
      {notes.map(({ text }) => (
        <p key={text} className="rounded-lg bg-warn-wash px-3 py-2 text-warn">
          {visible(text)}
        </p>
      ))}
      <p className="text-soft">{visible(undo)}</p>
      <DefaultButton onClick={() => onDone()}>Done</DefaultButton>
    </div>
  );
}
