import type { ErrorReply, Reads, ScenarioQuery, Writes } from '@skillscope/server/api';
import { type EventSourceMessage, EventSourceParserStream } from 'eventsource-parser/stream';

const TOKEN_KEY = 'skillscope-token';

/** The token is kept in local storage, so that a bookmark without it works too. */
export const storeToken = (token: string): void => localStorage.setItem(TOKEN_KEY, token);

export class ApiError extends Error {
  /** The HTTP status, or 0 when the server could not be reached. */
  readonly status: number;
  readonly code: ErrorReply['code'];
  readonly confirmPath: ErrorReply['confirmPath'];
  readonly notes: ErrorReply['notes'];

  constructor(status: number, { code, message, confirmPath, notes }: ErrorReply) {
    super(message);
    this.status = status;
    this.code = code;
    this.confirmPath = confirmPath;
    this.notes = notes;
  }
}

export async function request(route: string, query: object, init: RequestInit = {}): Promise<Response> {
  const pairs = Object.entries(query).flatMap(([key, value]) =>
    [value ?? []].flat().map((item) => [key, String(item)]),
  );
  const headers = { authorization: `Bearer ${localStorage.getItem(TOKEN_KEY)}`, ...init.headers };
  const response = await fetch(`/api/${route}?${new URLSearchParams(pairs)}`, { ...init, headers }).catch(() => {
    throw new ApiError(0, { message: 'Skillscope is not running. Start it again, and this page will carry on.' });
  });
  if (!response.ok) throw new ApiError(response.status, await response.json());
  return response;
}

export async function read<Name extends keyof Reads>(
  name: Name,
  query: ScenarioQuery & Reads[Name]['query'],
): Promise<Reads[Name]['reply']> {
  return (await request(name, query)).json();
}

export async function write<Name extends keyof Writes>(
  name: Name,
  scenario: ScenarioQuery,
  body: Writes[Name]['body'],
): Promise<Writes[Name]['reply']> {
  return (await request(name, scenario, postOf(body))).json();
}

export const postOf = (body: unknown): RequestInit => ({
  method: 'POST',
  headers: { 'content-type': 'application/json' },
  body: JSON.stringify(body),
});

/** Reads an event stream. EventSource is not used, because it cannot send the token in a header. */
export const eventsOf = ({ body }: Response): ReadableStreamDefaultReader<EventSourceMessage> | undefined =>
  body?.pipeThrough(new TextDecoderStream()).pipeThrough(new EventSourceParserStream()).getReader();
