import { plural, type RowQuery } from '@skillscope/core/presentation';
import { type ReactElement, useCallback, useEffect, useEffectEvent, useState } from 'react';
import { read } from '../../api/client.ts';
import { NO_FILTERS, scenarioOf, useSetUrlState, useUrlState } from '../../api/url-state.ts';
import { useOverview, useRead } from '../../api/use-read.ts';
import { LayerPicker } from '../../changes/pickers.tsx';
import { useChanges } from '../../changes/use-changes.ts';
import { useCycleState } from '../../shared/state-control.tsx';
import { FilePath } from '../../ui/file-path.tsx';
import { ScreenHeading } from '../../ui/layout.tsx';
import { Message } from '../../ui/messages.tsx';
import { useRowRange, VirtualGrid } from '../../ui/virtual-grid.tsx';
import { BulkBar } from './bulk-bar.tsx';
import { NameAnswer } from './name-answer.tsx';
import { ROW_CLASS, SkillCells, SkillHeader } from './skill-row.tsx';
import { Toolbar } from './toolbar.tsx';

const NONE: ReadonlySet<string> = new Set();

export function SkillsScreen(): ReactElement {
  const { headline, ownSkills, project, listing } = useOverview();
  const urlState = useUrlState();
  const setUrlState = useSetUrlState();
  const { openDialog } = useChanges();
  const cycleState = useCycleState();
  const { search, scopes, statuses, packs, neverUsed, onlyTyped, sort, descending, skill: selected } = urlState;
  const query: RowQuery = { search, scopes, statuses, packs, neverUsed, onlyTyped, sort, descending };
  const searched = search?.trim();
  const { range, onScrolledTo } = useRowRange();
  const { data: page, error, isPlaceholderData } = useRead('rows', { ...query, ...range });
  // Findings and packs need more files to be read, so they are fetched only once the rows are current.
  const afterRows = { enabled: page !== undefined && !isPlaceholderData };
  const { data: findings } = useRead('row-findings', { ...query, ...range }, afterRows);
  const { data: rowPacks } = useRead('row-packs', { ...query, ...range }, afterRows);
  const { data: shares = [] } = useRead('pack-shares', {}, { enabled: page !== undefined });
  const [checked, setChecked] = useState(NONE);
  // biome-ignore lint/correctness/useExhaustiveDependencies: the checked names belong to the previous project
  useEffect(() => setChecked(NONE), [project]);
  const [reveal, setReveal] = useState<{ index: number }>();

  const locate = useEffectEvent(async (id: string) => {
    const position = page?.items.findIndex(({ skill }) => skill.id === id) ?? -1;
    if (page && position >= 0 && !isPlaceholderData) return setReveal({ index: page.offset + position });
    const { index } = await read('row-index', { ...scenarioOf(urlState), ...query, id }).catch(() => ({ index: null }));
    if (index !== null) setReveal({ index });
  });
  const queryKey = JSON.stringify([query, project]);
  // biome-ignore lint/correctness/useExhaustiveDependencies: a new query scrolls back to the top
  useEffect(() => setReveal({ index: 0 }), [queryKey]);
  useEffect(() => void (selected && locate(selected)), [selected]);

  const toggle = useCallback(
    (name: string): void =>
      setChecked((names) => new Set(names.has(name) ? [...names].filter((other) => other !== name) : [...names, name])),
    [],
  );
  const checkAll = async (): Promise<void> =>
    setChecked(new Set(checked.size > 0 ? [] : (await read('names', { ...scenarioOf(urlState), ...query })).names));

  return (
    <>
      <ScreenHeading
        title={headline}
        lead={
          project === null && 'This is what applies everywhere. Pick a project at the top right to see its skills too.'
        }
      >
        <LayerPicker />
        <button type="button" className="button" onClick={() => openDialog({ kind: 'new-skill' })}>
          New skill…
        </button>
      </ScreenHeading>
      {ownSkills === 0 && <FirstSkill />}
      <Toolbar shares={shares} summary={page ? plural(page.names, 'name') : ''} />
      {searched && page && (
        <NameAnswer key={searched} name={searched} listed={page.items.map(({ skill }) => skill.name)} />
      )}
      <VirtualGrid
        label="Skills"
        page={page}
        error={error}
        empty={
          <Message title="No skill matches">
            This list is searched by names, routing texts, paths and packs.{' '}
            <button type="button" className="link" onClick={() => setUrlState(NO_FILTERS)}>
              Clear the search and the filters
            </button>
          </Message>
        }
        onScrolledTo={onScrolledTo}
        rowHeight={53}
        rowClass={ROW_CLASS}
        header={<SkillHeader checked={checked.size} total={page?.names ?? 0} onCheckAll={checkAll} />}
        keyOf={({ skill }) => skill.id}
        isSelected={({ skill }) => skill.id === selected}
        onSelect={({ skill }) => setUrlState({ skill: skill.id })}
        onKey={(key, { skill }) => {
          if (key === 'x') toggle(skill.name);
          return key === 'x' || cycleState(key, skill);
        }}
        reveal={reveal}
      >
        {(row, isSelected) => (
          <SkillCells
            row={row}
            budget={listing.budget}
            findings={findings?.find(({ id }) => id === row.skill.id)}
            pack={rowPacks?.find(({ id }) => id === row.skill.id)}
            isSelected={isSelected}
            isChecked={checked.has(row.skill.name)}
            onCheck={toggle}
          />
        )}
      </VirtualGrid>
      {checked.size > 0 && <BulkBar names={[...checked]} onClear={() => setChecked(NONE)} />}
    </>
  );
}

function FirstSkill(): ReactElement {
  return (
    <div className="card mx-5 mb-3 space-y-2 p-4 text-soft">
      <p>
        Make a folder with a <code className="font-mono text-ink text-xs">SKILL.md</code> inside one of these skills
        folders, and it appears here at once. Skillscope looked in:
      </p>
      <ul className="columns-2">
        {useOverview().searched.map((folder) => (
          <li key={folder}>
            <FilePath file={folder} />
          </li>
        ))}
      </ul>
    </div>
  );
}
