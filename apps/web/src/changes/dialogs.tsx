import { type Intent, type OwnScope, type Skill, visibleLine } from '@skillscope/core/presentation';
import { type ReactElement, useState } from 'react';
import { useOverview, useRead } from '../api/use-read.ts';
import { useEditing } from '../editing/editing.tsx';
import { LayerPicker } from '../editing/layer-picker.tsx';
import { NO_FILTERS } from '../skills/toolbar.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { PickOne } from '../ui/menu.tsx';
import { useSetUrlState } from '../url-state.ts';
import { ChoicePanel } from './choice-panel.tsx';
import { PreviewPanel } from './preview-panel.tsx';

/** What a dialog is opened for. Each ends in a preview. */
export type Question =
  | { about: 'intent'; title: string; intent: Intent }
  | { about: 'skill'; skill: Skill }
  | { about: 'keep-only'; plugin: string; id: string }
  | { about: 'new-skill' };

interface Closable {
  onClose(): void;
}

export default function QuestionDialog({ question, onClose }: { question: Question } & Closable): ReactElement {
  if (question.about === 'skill') return <SkillChoices skill={question.skill} onClose={onClose} />;
  if (question.about === 'keep-only') return <KeepOnly {...question} onClose={onClose} />;
  if (question.about === 'new-skill') return <NewSkill onClose={onClose} />;
  return (
    <Dialog title={question.title} onClose={onClose}>
      <PreviewPanel intent={question.intent} onApplied={onClose} />
    </Dialog>
  );
}

function SkillChoices({ skill, onClose }: { skill: Skill } & Closable): ReactElement {
  const { data } = useRead('choices', { id: skill.id });
  const setUrlState = useSetUrlState();
  const onApplied = (): void => {
    setUrlState({ skill: undefined });
    onClose();
  };
  return (
    <Dialog title={`What should happen to ${visibleLine(skill.name)}?`} onClose={onClose}>
      {data && <ChoicePanel {...data} onApplied={onApplied} />}
    </Dialog>
  );
}

function KeepOnly({ plugin, id: openedFrom, onClose }: { plugin: string; id: string } & Closable): ReactElement {
  const { layer } = useEditing();
  const skills = useRead('plugin-skills', { plugin }).data?.skills ?? [];
  const [ids, setIds] = useState([openedFrom]);
  const [to, setTo] = useState<OwnScope>(layer === 'user' ? 'personal' : 'project');
  return (
    <Dialog title={`Keep only some skills of ${visibleLine(plugin)}`} onClose={onClose}>
      <p className="text-soft">
        Claude Code cannot switch off one skill of a plugin. This copies out the ones that you tick, and switches the
        plugin off.
      </p>
      <div className="card max-h-56 divide-y overflow-y-auto">
        {skills.map(({ id, name, description }) => (
          <label key={id} className="flex cursor-pointer items-center gap-2.5 px-3 py-2">
            <input
              type="checkbox"
              checked={ids.includes(id)}
              onChange={({ target }) => setIds(target.checked ? [...ids, id] : ids.filter((other) => other !== id))}
              className="size-4 shrink-0 accent-accent"
            />
            <span className="shrink-0 font-mono text-xs">{visibleLine(name)}</span>
            <span className="truncate text-soft text-xs">{visibleLine(description)}</span>
          </label>
        ))}
      </div>
      <div className="flex gap-2">
        <ScopePicker verb="Copy to" scope={to} onChange={setTo} />
        <LayerPicker />
      </div>
      {ids.length > 0 && <PreviewPanel intent={{ type: 'keep-only', plugin, ids, to, layer }} onApplied={onClose} />}
    </Dialog>
  );
}

function NewSkill({ onClose }: Closable): ReactElement {
  const [form, setForm] = useState({ name: '', description: '', whenToUse: '' });
  const [to, setTo] = useState<OwnScope>(useOverview().project ? 'project' : 'personal');
  const setUrlState = useSetUrlState();
  const field = (key: keyof typeof form, label: string, placeholder: string): ReactElement => (
    <label className="block space-y-1 font-medium">
      <span>{label}</span>
      <input
        value={form[key]}
        placeholder={placeholder}
        onChange={({ target }) => setForm({ ...form, [key]: target.value })}
        autoComplete="off"
        className="field font-normal"
      />
    </label>
  );
  const onApplied = (): void => {
    setUrlState({ ...NO_FILTERS, search: form.name });
    onClose();
  };
  return (
    <Dialog title="New skill" onClose={onClose}>
      {field('name', 'Name', 'release-notes')}
      {field('description', 'Description', 'What it does')}
      {field('whenToUse', 'When to use it (optional)', 'The requests that should bring it up')}
      <ScopePicker verb="Put it in" scope={to} onChange={setTo} />
      {form.name && form.description && <PreviewPanel intent={{ type: 'create', to, ...form }} onApplied={onApplied} />}
    </Dialog>
  );
}

const PLACES: Record<OwnScope, string> = { project: 'This project', personal: 'Your personal skills' };

function ScopePicker({
  verb,
  scope,
  onChange,
}: {
  verb: string;
  scope: OwnScope;
  onChange(scope: OwnScope): void;
}): ReactElement {
  const scopes: OwnScope[] = useOverview().project ? ['project', 'personal'] : ['personal'];
  return (
    <PickOne
      button={
        <>
          <span className="font-normal text-soft">{verb}:</span> {PLACES[scope]}
        </>
      }
      choices={scopes.map((value) => ({ value, label: PLACES[value] }))}
      chosen={scope}
      onChange={onChange}
    />
  );
}
