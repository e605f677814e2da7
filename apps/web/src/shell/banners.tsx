import { visible } from '@skillscope/core/presentation';
import { TriangleAlert } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { useOverview } from '../api/use-read.ts';
import { TONE_CLASSES } from '../ui/badge.tsx';
import { FilePath } from '../ui/file-path.tsx';

/** What is wrong with the setup as a whole, above every screen. */
export function Banners({ isConnected }: { isConnected: boolean }): ReactElement {
  const errors = useOverview().problems.filter(({ severity }) => severity === 'error');
  return (
    <div role="alert" tabIndex={errors.length > 2 ? 0 : undefined} className="max-h-32 shrink-0 overflow-auto">
      {!isConnected && (
        <Banner tone="warn">
          The connection to Skillscope is lost, so this may be out of date. It mends itself once Skillscope runs again.
        </Banner>
      )}
      {errors.map(({ file, line, message }) => (
        <Banner key={file + message} tone="bad">
          <FilePath file={file} line={line} /> {visible(message)}
        </Banner>
      ))}
    </div>
  );
}

function Banner({ tone, children }: { tone: 'warn' | 'bad'; children: ReactNode }): ReactElement {
  return (
    <p className={`flex gap-2 border-b px-5 py-2 ${TONE_CLASSES[tone]}`}>
      <TriangleAlert size={15} className="mt-0.5 shrink-0" aria-hidden />
      <span>{children}</span>
    </p>
  );
}
