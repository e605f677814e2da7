import type { Writes } from '@skillscope/server/api';
import { keepPreviousData, type UseQueryResult, useQuery } from '@tanstack/react-query';
import { useEffect, useState } from 'react';
import { type ApiError, write } from './client.ts';
import { useScenario } from './url-state.ts';

/**
 * Previews an intent or the editor's unsaved text, again whenever it or the files change. Only one request is
 * in flight at a time, so that typing never builds up a queue.
 */
export function usePreview<Name extends 'preview' | 'preview-packs' | 'preview-text'>(
  name: Name,
  body: Writes[Name]['body'],
): UseQueryResult<Writes[Name]['reply'], ApiError> & { isCurrent: boolean } {
  const scenario = useScenario();
  const latest = JSON.stringify(body);
  const [sent, setSent] = useState(latest);
  const query = useQuery<Writes[Name]['reply'], ApiError>({
    queryKey: [name, scenario, sent],
    queryFn: () => write(name, scenario, JSON.parse(sent)),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  useEffect(() => {
    if (!query.isFetching) setSent(latest);
  }, [latest, query.isFetching]);
  return { ...query, isCurrent: sent === latest && !query.isPlaceholderData };
}
