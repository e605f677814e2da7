import { count, shortPath, visibleLine } from '@skillscope/core/presentation';
import { useNavigate } from '@tanstack/react-router';
import { Folder } from 'lucide-react';
import type { ReactElement } from 'react';
import { useOverview } from '../api/use-read.ts';
import { PickOne } from '../ui/menu.tsx';
import { useSetUrlState, useUrlState } from '../url-state.ts';

export function ProjectPicker(): ReactElement {
  const { home, project, projects } = useOverview();
  const { model, edit } = useUrlState();
  const navigate = useNavigate();
  const name = (path: string): ReactElement => (
    <span className="truncate font-mono text-xs">{visibleLine(shortPath(path, { home, project: null }))}</span>
  );
  return (
    <PickOne
      button={
        <span className="flex max-w-32 items-center gap-1.5 xl:max-w-64">
          <Folder size={14} className="shrink-0 text-soft" aria-hidden />
          <span className="sr-only">Project:</span> {project ? name(project) : 'No project'}
        </span>
      }
      choices={[
        { value: '', label: 'No project', hint: 'what applies everywhere' },
        ...projects.map((path) => ({ value: path, label: name(path) })),
      ]}
      chosen={project ?? ''}
      onChange={(chosen) => navigate({ to: edit ? '/' : '.', search: { project: chosen, model } })}
    />
  );
}

export function ModelPicker(): ReactElement {
  const { models, configuredModel } = useOverview();
  const { model = '' } = useUrlState();
  const setUrlState = useSetUrlState();
  const configured = configuredModel.model === 'default' ? 'Default model' : visibleLine(configuredModel.model);
  return (
    <PickOne
      button={
        <span className="max-w-36 truncate xl:max-w-56">
          <span className="sr-only">Model:</span> {model || configured}
        </span>
      }
      choices={[
        {
          value: '',
          label: configured,
          hint: configuredModel.isLearnt ? 'as in your last conversation' : 'as you have it set',
        },
        ...models.map(({ id, columns }) => ({ value: id, label: id, hint: `${count(columns)} characters` })),
      ]}
      chosen={model}
      onChange={(chosen) => setUrlState({ model: chosen || undefined })}
    />
  );
}
