import type { ReactElement } from 'react';

export function TrustView(): ReactElement | null {
  return null;
}
