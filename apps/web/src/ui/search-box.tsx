import { Search } from 'lucide-react';
import { type ReactElement, useEffect, useRef } from 'react';
import { useSetUrlState, useUrlState } from '../api/url-state.ts';
import { screenGrid } from './keyboard.ts';

const afterPaint = (work: () => void): void => void requestAnimationFrame(() => setTimeout(work));

/** The input is uncontrolled, so that typing never waits for the URL or is overwritten by it. */
export function SearchBox({ hint, summary }: { hint: string; summary: string }): ReactElement {
  const { search = '' } = useUrlState();
  const setUrlState = useSetUrlState();
  const input = useRef<HTMLInputElement>(null);
  useEffect(() => {
    if (input.current && document.activeElement !== input.current) input.current.value = search;
  }, [search]);

  return (
    <label className="flex h-8 min-w-56 flex-1 items-center gap-2 rounded-lg border px-2.5 text-soft outline-accent -outline-offset-1 focus-within:outline-2">
      <Search size={14} aria-hidden />
      <input
        ref={input}
        id="search"
        type="search"
        aria-label="Search skills"
        placeholder={`${hint}   /`}
        autoComplete="off"
        maxLength={1000}
        onChange={({ target }) => afterPaint(() => setUrlState({ search: target.value || undefined }))}
        onKeyDown={({ key }) => ['ArrowDown', 'Enter'].includes(key) && screenGrid()?.focus()}
        className="min-w-0 flex-1 text-ink outline-none placeholder:text-soft"
      />
      <span className="text-xs tabular-nums">{summary}</span>
    </label>
  );
}
