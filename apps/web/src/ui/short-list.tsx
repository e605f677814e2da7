import { count } from '@skillscope/core/presentation';
import { type ReactElement, type ReactNode, useState } from 'react';

const STEP = 200;

interface Props<Item> {
  items: Item[];
  /** How many show at first. */
  limit?: number;
  children(item: Item): ReactNode;
}

/** A card with the first few items, and a button that shows more. */
export function ShortList<Item>({ items, limit = 8, children }: Props<Item>): ReactElement {
  const [shown, setShown] = useState(limit);
  return (
    <ul className="card wrap-anywhere divide-y overflow-hidden *:px-3 *:py-2">
      {items.slice(0, shown).map((item, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: items can repeat, and hold no state
        <li key={index}>{children(item)}</li>
      ))}
      {items.length > shown && (
        <li>
          <button type="button" className="link text-soft" onClick={() => setShown(shown + STEP)}>
            Show more ({count(items.length - shown)} left)
          </button>
        </li>
      )}
    </ul>
  );
}
