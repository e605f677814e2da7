import type { ReactElement } from 'react';
import { TrustView } from '../trust/trust-view.tsx';

export function HealthScreen(): ReactElement {
  return <TrustView />;
}
