import type { Skill } from '@skillscope/core/presentation';
import type { ReactElement } from 'react';

export function RunButton(_props: { skill: Skill }): ReactElement | null {
  return null;
}
