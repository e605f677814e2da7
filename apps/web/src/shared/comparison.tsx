import { type AgentId, areAllSame, type FileComparison, visibleLine } from '@skillscope/core/presentation';
import { type ReactElement, type ReactNode, useState } from 'react';
import { useRead } from '../api/use-read.ts';
import { Badge } from '../ui/badge.tsx';
import { useShortPath, withoutSkillFile } from '../ui/file-path.tsx';
import { SelectMenu } from '../ui/menu.tsx';
import { ErrorText } from '../ui/messages.tsx';
import { SideBySide } from '../ui/side-by-side.tsx';

const MAX_FILES_SHOWN = 100;

const VERDICTS: Record<FileComparison['verdict'], string> = {
  same: 'same',
  differs: 'differs',
  executable: 'executable in only one',
  unread: 'not read',
  'left-only': 'left only',
  'right-only': 'right only',
};

interface Copy {
  id: string;
  label: string;
  file: string | null;
}

interface Props {
  copies: Copy[];
  /** The copies are those of Claude Code, unless this is set: then they are rows of the matrix with these columns. */
  matrix?: { agents: AgentId[] | undefined } | undefined;
  className: string;
  /** What can be done with a copy. It shows under its side. */
  children?(id: string): ReactNode;
}

/** Any two copies of a name, side by side. */
export function Comparison({ copies, matrix, className, children }: Props): ReactElement | undefined {
  const [picked, pick] = useState<{ left?: string; right?: string }>({});
  const left = copies.find(({ id }) => id === picked.left) ?? copies[0];
  const right = copies.find(({ id }) => id === picked.right) ?? copies[1];
  if (!left || !right) return undefined;
  return (
    <section aria-label="Comparison" className={`card flex min-h-0 flex-col ${className}`}>
      <div className="grid grid-cols-2 border-b py-2">
        <CopyPicker copies={copies} chosen={left} onChange={(id) => pick({ ...picked, left: id })} />
        <CopyPicker copies={copies} chosen={right} onChange={(id) => pick({ ...picked, right: id })} />
      </div>
      <Files key={left.id + right.id} left={left.id} right={right.id} matrix={matrix} />
      {children && (
        <div className="grid grid-cols-2 border-t py-2 *:px-3.5">
          <div>{children(left.id)}</div>
          <div>{children(right.id)}</div>
        </div>
      )}
    </section>
  );
}

function CopyPicker({
  copies,
  chosen,
  onChange,
}: {
  copies: Copy[];
  chosen: Copy;
  onChange(id: string): void;
}): ReactElement {
  const short = useShortPath();
  const title = ({ label, file }: Copy): ReactElement => (
    <span className="truncate" title={visibleLine(short(file ?? ''))}>
      {label}{' '}
      <span className="ml-1 font-mono font-normal text-soft text-xs">
        {visibleLine(withoutSkillFile(short(file ?? '')))}
      </span>
    </span>
  );
  return (
    <div className="flex min-w-0 items-center px-3.5 font-medium *:max-w-full">
      {copies.length > 2 ? (
        <SelectMenu
          button={title(chosen)}
          options={copies.map((copy) => ({ value: copy.id, label: title(copy) }))}
          chosen={chosen.id}
          onChange={onChange}
        />
      ) : (
        title(chosen)
      )}
    </div>
  );
}

function Files({ left, right, matrix }: { left: string; right: string } & Pick<Props, 'matrix'>): ReactElement {
  const { data, error } = useRead(matrix ? 'agent-comparison' : 'comparison', { left, right, ...matrix });
  const files = data?.files ?? [];
  const isSame = areAllSame(files.map(({ verdict }) => verdict));
  const [picked, pick] = useState<string>();
  const path = picked ?? files.find(({ verdict }) => verdict !== 'same')?.path ?? 'SKILL.md';
  const route = matrix ? 'agent-file' : 'skill-file';
  const leftFile = useRead(route, { id: left, path, ...matrix });
  const rightFile = useRead(route, { id: right, path, ...matrix });
  const textOf = ({ data: file, isError }: typeof leftFile): string =>
    isError ? '' : (file?.text ?? `(Not shown: ${file?.cause}.)`);
  // Two texts that were not read must not be called equal.
  const isLoading = [leftFile, rightFile].some(({ isPending }) => isPending);
  const hasText = [leftFile, rightFile].some(({ data: file, isError }) => !isError && typeof file?.text === 'string');
  return (
    <>
      <div className="flex max-h-24 shrink-0 flex-wrap items-center gap-1.5 overflow-y-auto border-b px-3 py-2">
        <ErrorText error={error} />
        {isSame === true && <Badge text="Identical, supporting files included" tone="good" />}
        {isSame === false && <Badge text="They differ" tone="warn" />}
        {data && isSame === undefined && <Badge text="Not all files could be compared" tone="warn" />}
        {/* With one file there is nothing to pick, and a command's is not called SKILL.md. */}
        {files.length > 1 &&
          files.slice(0, MAX_FILES_SHOWN).map((file) => (
            <button
              key={file.path}
              type="button"
              aria-pressed={file.path === path}
              onClick={() => pick(file.path)}
              className="button h-6 font-mono font-normal text-xs"
            >
              {visibleLine(file.path)}{' '}
              <span className={`font-sans ${file.verdict === 'same' ? 'text-soft' : 'font-medium text-warn'}`}>
                {VERDICTS[file.verdict]}
              </span>
            </button>
          ))}
      </div>
      {!isLoading &&
        (hasText ? (
          <SideBySide key={path} left={textOf(leftFile)} right={textOf(rightFile)} />
        ) : (
          <p className="px-3 py-2 text-soft">{visibleLine(textOf(leftFile) || textOf(rightFile) || '(Not read.)')}</p>
        ))}
    </>
  );
}
