import type { Reads, SkillDetail } from '@skillscope/server/api';
import { keepPreviousData, type UseQueryResult, useQuery } from '@tanstack/react-query';
import { type ApiError, read } from '../../api/client.ts';
import { useScenario } from '../../api/url-state.ts';

export interface Detail extends SkillDetail {
  findings: Reads['skill-findings']['reply']['groups'];
  source: Reads['skill-source']['reply'];
  trust: Reads['skill-trust']['reply'];
}

/** The requests are one query, so that no section arrives late and shifts the others. */
export function useDetail(id: string): UseQueryResult<Detail, ApiError> {
  const query = { ...useScenario(), id };
  return useQuery({
    queryKey: ['detail', query],
    async queryFn() {
      const [detail, { groups }, trust, source] = await Promise.all([
        read('skill', query),
        read('skill-findings', query),
        read('skill-trust', query),
        read('skill-source', query),
      ]);
      return { ...detail, findings: groups, trust, source };
    },
    placeholderData: keepPreviousData,
  });
}
