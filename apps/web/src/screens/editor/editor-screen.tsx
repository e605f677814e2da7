import { describeListingEffect, visible, visibleLine } from '@skillscope/core/presentation';
import type { TextEffect } from '@skillscope/server/api';
import { Link, useBlocker } from '@tanstack/react-router';
import { type ReactElement, useMemo, useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import { inScenario, type UrlState, useUrlState } from '../../api/url-state.ts';
import { usePreview } from '../../api/use-preview.ts';
import { useRead } from '../../api/use-read.ts';
import { useUnsavedText } from '../../changes/unsaved-text.ts';
import { useChanges } from '../../changes/use-changes.ts';
import { Reasons } from '../../shared/reasons.tsx';
import { RoutingSection } from '../../shared/routing-text.tsx';
import { FilePath } from '../../ui/file-path.tsx';
import { useKeyDown } from '../../ui/keyboard.ts';
import { ScreenHeading, Section } from '../../ui/layout.tsx';
import { Message } from '../../ui/messages.tsx';
import { Pane } from '../../ui/pane.tsx';
import { Bar, ExportButtons } from './bar.tsx';
import { CodeEditor } from './code-editor.tsx';
import { Conflicts, Merged } from './disk-changes.tsx';
import { type Draft, isDirty, newDraft, withDisk, withEntered, withMerged, withText } from './draft.ts';
import { FieldFailureBar, StoredDraftBar } from './draft-bars.tsx';
import { FieldsForm } from './fields-form.tsx';
import { draftBeforeReload, type StoredDraft, storedDrafts, useStoredDraft } from './stored-drafts.ts';
import { useFieldEdits } from './use-field-edits.ts';
import { useSave } from './use-save.ts';

const GONE =
  'The file was removed, renamed or archived. Your text is still here, and Save creates this one file again in its old place.';

export function EditorScreen(): ReactElement {
  const { edit = '' } = useUrlState();
  return <Source key={edit} id={edit} />;
}

/** Once the editor is open it stays, whatever becomes of the file, so that unsaved text is never lost. */
function Source({ id }: { id: string }): ReactElement | undefined {
  const { data, error } = useRead('source', { id });
  const [start, setStart] = useState<Start>();
  if (start) return <Editor id={id} start={start} onDisk={data?.text} readError={error?.message} />;
  if (data === undefined && !error) return undefined;

  const stored = data ? draftBeforeReload(id) : (draftBeforeReload(id) ?? storedDrafts(id)[0]);
  const draft = stored?.draft ?? (data && newDraft(data.file, data.text));
  if (draft) return void setStart({ draft, stored });
  return (
    <Message title="This file cannot be edited">
      {visible(error?.message ?? 'That skill is not there any more.')}
    </Message>
  );
}

/** The draft that the editor starts with, and the stored one that it came from. */
interface Start {
  draft: Draft;
  stored: StoredDraft | undefined;
}

interface Props {
  id: string;
  start: Start;
  /** The file as it was last read. It is undefined if the file is gone. */
  onDisk: string | undefined;
  /** Why the file cannot be read now. */
  readError: string | undefined;
}

function Editor({ id, start, onDisk, readError }: Props): ReactElement {
  const { isReadOnly } = useChanges();
  const [held, update] = useState(start.draft);
  const draft = useMemo(() => (onDisk === undefined ? held : withDisk(held, onDisk)), [held, onDisk]);
  if (draft !== held) update(draft);
  const { file, base, text, fields, form, mergedFrom } = draft;
  // Without flushSync, the next key could reach the code editor while it holds the old text, and bring that back.
  const updateAtOnce = (step: (draft: Draft) => Draft): void => flushSync(() => update(step));

  const { data: preview, isCurrent } = usePreview('preview-text', { id, text });
  if (isCurrent && preview && preview.fields !== fields) update({ ...draft, fields: preview.fields });
  const fieldFailure = useFieldEdits(form, updateAtOnce);
  const [restored, setRestored] = useState(start.stored);
  const storage = useStoredDraft(id, draft, restored);

  const isUnsaved = isDirty(draft);
  useUnsavedText(isUnsaved ? file : undefined);
  useBlocker({
    disabled: !isUnsaved,
    shouldBlockFn: ({ current, next }) => !isSameFile(current, next) && !confirm('Leave without saving your changes?'),
  });

  const isGone = onDisk === undefined && !readError;
  const hasConflicts = onDisk !== undefined && onDisk !== base;
  const canSave = (isUnsaved || isGone) && !hasConflicts && !fieldFailure && !isReadOnly;
  const save = useSave({ id, draft, isGone, canSave, onSent: (sent) => update((old) => ({ ...old, sent })) });
  useKeyDown((event) => {
    if (event.key.toLowerCase() !== 's' || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    save();
  });

  const code = useRef<{ focus(): void }>(null);
  function resolve(withMine: string, withChosen: string): void {
    // These are two steps, so that Ctrl+Z brings my side back without taking back the other edits on disk.
    updateAtOnce((old) => withMerged(old, onDisk ?? base, withMine));
    updateAtOnce((old) => withText(old, withChosen));
    code.current?.focus();
  }
  function restore(stored: StoredDraft): void {
    update({ ...stored.draft, isUndoable: false });
    setRestored(stored);
  }

  const overwriteWarning = useRead('skill-source', { id }).data?.overwriteWarning;
  const effect = preview?.effect;
  const [other] = storage.others;
  return (
    <div className="flex min-h-0 flex-1">
      <div className="flex min-w-0 flex-1 flex-col">
        <ScreenHeading
          title={`${visibleLine(effect?.skill.name ?? 'This skill')} has ${isUnsaved ? 'unsaved' : 'no unsaved'} changes`}
          lead={<FilePath file={file} />}
        >
          <ExportButtons draft={draft} />
          <Link to="/" search={inScenario({ skill: id })} className="button">
            Close
          </Link>
          <button type="button" className="button primary" disabled={!canSave} onClick={save}>
            Save
          </button>
        </ScreenHeading>
        {isGone && <Bar tone="bad" message={GONE} />}
        {readError && (
          <Bar tone="bad" message={`${visible(readError)} Your text is still here, to copy or download.`} />
        )}
        {overwriteWarning && <Bar tone="warn" message={overwriteWarning} />}
        {storage.isFull && (
          <Bar tone="warn" message="The browser's storage is full, so a reload would lose this text." />
        )}
        {fieldFailure && <FieldFailureBar failure={fieldFailure} update={update} />}
        {other && (
          <StoredDraftBar
            stored={other}
            current={draft}
            onRestore={() => restore(other)}
            onDiscard={() => storage.remove(other)}
          />
        )}
        {hasConflicts && <Conflicts base={base} mine={text} onDisk={onDisk} onResolved={resolve} />}
        {!hasConflicts && isUnsaved && mergedFrom !== undefined && <Merged before={mergedFrom} after={base} />}
        <CodeEditor
          ref={code}
          text={text}
          isUndoable={draft.isUndoable}
          onChange={(typed) => queueMicrotask(() => updateAtOnce((old) => withText(old, typed)))}
        />
      </div>
      <Pane label="Effect">
        {fields && (
          <FieldsForm
            fields={{ ...fields, ...form.entered }}
            onChange={(entered) => update((old) => withEntered(old, entered))}
          />
        )}
        {effect && <SavePreview effect={effect} />}
      </Pane>
    </div>
  );
}

type RouteLocation = { pathname: string; search: UrlState };

const isSameFile = (one: RouteLocation, other: RouteLocation): boolean =>
  one.pathname === other.pathname && one.search.edit === other.search.edit;

/** Previews what Claude would get if the unsaved text were saved. */
function SavePreview({ effect }: { effect: TextEffect }): ReactElement {
  return (
    <>
      <Section title="The listing, once saved">
        <p className="card px-3 py-2">{describeListingEffect(effect.listing)}</p>
      </Section>
      <RoutingSection {...effect} />
      <Reasons skill={effect.skill} />
    </>
  );
}
