import { count, TRUST_CAVEAT, type TrustItem, visibleLine } from '@skillscope/core/presentation';
import { type ReactElement, useState } from 'react';
import { useSetUrlState, useUrlState } from '../../api/url-state.ts';
import { useRead } from '../../api/use-read.ts';
import { FactGroups } from '../../shared/fact-groups.tsx';
import { Badge } from '../../ui/badge.tsx';
import { FilePath } from '../../ui/file-path.tsx';
import { ScreenHeading } from '../../ui/layout.tsx';
import { Message } from '../../ui/messages.tsx';
import { Cell, useRowRange, VirtualGrid } from '../../ui/virtual-grid.tsx';

/** A skill's other facts are in the detail pane. Other items have no pane, so their rows show them all. */
const FACTS_IN_ROW = 5;

export function Trust(): ReactElement {
  const { skill } = useUrlState();
  const setUrlState = useSetUrlState();
  const [other, setOther] = useState<string>();
  const { range, onScrolledTo } = useRowRange();
  const { data: page, error } = useRead('trust', range);

  function select({ id, hasDetails }: TrustItem): void {
    setOther(hasDetails ? undefined : id);
    setUrlState({ skill: hasDetails ? id : undefined });
  }

  return (
    <>
      <ScreenHeading title={page?.headline ?? 'What can run without asking?'} lead={TRUST_CAVEAT} />
      <VirtualGrid
        label="What can run without asking"
        page={page}
        error={error}
        loadingText="Reading skills, plugins and settings…"
        empty={
          <Message title="Nothing here is more than instructions">
            Skillscope read the project's settings and MCP servers, each skill, command and subagent that loads here,
            and each plugin that is on.
          </Message>
        }
        onScrolledTo={onScrolledTo}
        rowHeight={90}
        rowClass=""
        keyOf={({ id }) => id}
        isSelected={({ id }) => id === (skill ?? other)}
        onSelect={select}
      >
        {(item) =>
          page && (
            <Cell>
              {item === page.items[-page.offset] && page.fromProject > 0 && (
                <Divider text="From this project" total={page.fromProject} />
              )}
              {item === page.items[page.fromProject - page.offset] && (
                <Divider text="From your own setup" total={page.total - page.fromProject} />
              )}
              <Item item={item} />
            </Cell>
          )
        }
      </VirtualGrid>
    </>
  );
}

function Divider({ text, total }: { text: string; total: number }): ReactElement {
  return (
    <h2 className="border-b bg-pane px-5 py-2 font-semibold text-soft text-xs">
      {text} · {count(total)}
    </h2>
  );
}

function Item({ item }: { item: TrustItem }): ReactElement {
  return (
    <div className="space-y-1.5 px-5 py-2.5">
      <div className="flex flex-wrap items-center gap-x-2">
        <span className="wrap-anywhere skill-name">{visibleLine(item.name)}</span>
        <Badge text={item.source} tone="quiet" />
        <span className="wrap-anywhere mr-auto text-soft text-xs">{visibleLine(item.reach)}</span>
        <span className="text-soft">{item.file && <FilePath file={item.file} />}</span>
      </div>
      <FactGroups groups={item.groups} file={item.file} limit={item.hasDetails ? FACTS_IN_ROW : undefined} />
    </div>
  );
}
