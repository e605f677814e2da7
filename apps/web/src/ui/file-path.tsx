import { shortPath, visibleLine } from '@skillscope/core/presentation';
import { Fragment, type ReactElement } from 'react';
import { useOverview } from '../api/use-read.ts';

export function FilePath({ file, line }: { file: string; line?: number | undefined }): ReactElement {
  const text = visibleLine(shortPath(file, useOverview())) + (line ? `:${line}` : '');
  // A long path wraps at its slashes first.
  return (
    <span className="wrap-anywhere font-mono text-xs">
      {[...text.matchAll(/[^/]*\/|[^/]+$/g)].map(({ 0: part, index }) => (
        <Fragment key={index}>
          {part}
          <wbr />
        </Fragment>
      ))}
    </span>
  );
}
