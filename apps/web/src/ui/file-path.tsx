import { shortPath, visibleLine } from '@skillscope/core/presentation';
import type { ReactElement } from 'react';
import { useOverview } from '../api/use-read.ts';

export function FilePath({ file, line }: { file: string; line?: number | undefined }): ReactElement {
  const text = visibleLine(shortPath(file, useOverview())) + (line ? `:${line}` : '');
  // A zero-width break after each slash would end up in copied text, so long paths break anywhere instead.
  return <span className="wrap-anywhere font-mono text-xs">{text}</span>;
}
