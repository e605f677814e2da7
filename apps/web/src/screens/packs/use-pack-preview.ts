import type { Intent } from '@skillscope/core/presentation';
import type { PackPreview } from '@skillscope/server/api';
import { useState } from 'react';
import type { ApiError } from '../../api/client.ts';
import { usePreview } from '../../api/use-preview.ts';
import { usePending } from '../../changes/pending.tsx';

export interface Previewed {
  intent: Intent;
  /** The last one that worked, so that a refused choice leaves the controls in place to correct it. */
  preview: PackPreview | undefined;
  error: ApiError | null;
  /** Whether `preview` is that of `intent`, and no change is under way. */
  isReady: boolean;
  confirm(path: string | undefined): void;
}

export function usePackPreview(given: Intent): Previewed {
  const [confirmedPath, confirm] = useState<string>();
  const isBusy = usePending().length > 0;
  const intent = { ...given, confirmedPath };
  const { data, error, isCurrent } = usePreview('preview-packs', intent);
  const [preview, keep] = useState(data);
  if (data && data !== preview && !isBusy) keep(data);
  return { intent, preview, error: isBusy ? null : error, isReady: isCurrent && !error && !isBusy, confirm };
}
