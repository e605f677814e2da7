import { useEffect, useState, useSyncExternalStore } from 'react';
import { eventsOf, request } from './client.ts';
import { refreshOnEvent } from './query-client.ts';

const RETRY_MS = 1000;

function onVisibilityChange(listener: () => void): () => void {
  document.addEventListener('visibilitychange', listener);
  return () => document.removeEventListener('visibilitychange', listener);
}

/** Follows the event stream and invalidates every query on each event. Returns whether the stream is open. */
export function useConnection(): boolean {
  const [isConnected, setConnected] = useState(true);
  // Browsers allow six connections to a server, so tabs in the background must not each hold one.
  const isVisible = useSyncExternalStore(onVisibilityChange, () => !document.hidden);

  useEffect(() => {
    if (!isVisible) return;
    const stop = new AbortController();
    async function follow(): Promise<void> {
      const events = eventsOf(await request('events', {}, { signal: stop.signal }));
      setConnected(true);
      while (events && !(await events.read()).done) refreshOnEvent();
    }
    async function keepFollowing(): Promise<void> {
      while (!stop.signal.aborted) {
        await follow().catch(() => undefined);
        if (!stop.signal.aborted) setConnected(false);
        await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      }
    }
    void keepFollowing();
    return () => stop.abort();
  }, [isVisible]);

  return isConnected;
}
