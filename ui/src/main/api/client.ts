import createClient from 'openapi-fetch';
import type { paths } from '../../../target/generated/openapi';
import { textNow } from '../i18n';
import type { Schemas } from './types';

const PATIENCE_MILLIS = 60_000;
const base = new URL('api/v1', location.href).href;

export const api = createClient<paths>({ baseUrl: base });

/** The node answered, and said no. */
export class Refusal extends Error {
  constructor(
    readonly status: number,
    readonly body: Schemas['ApiError'],
  ) {
    super(body.message);
  }
}

/** The node did not answer, or a proxy answered in its place. */
export class Unreachable extends Error {
  constructor() {
    super(textNow().t.unreachable);
  }
}

api.use({
  onRequest: ({ request }) =>
    new Request(request, { signal: AbortSignal.any([request.signal, AbortSignal.timeout(PATIENCE_MILLIS)]) }),
});

function isApiError(body: unknown): body is Schemas['ApiError'] {
  return typeof body === 'object' && body !== null && 'code' in body && 'message' in body;
}

/** The body of a successful response. Anything else is thrown as a {@link Refusal} or as {@link Unreachable}. */
export async function answer<T>(request: Promise<{ data?: T; error?: unknown; response: Response }>): Promise<T> {
  const { data, error, response } = await request.catch(() => {
    throw new Unreachable();
  });
  if (response.ok) return data as T;
  throw isApiError(error) ? new Refusal(response.status, error) : new Unreachable();
}

export function queryString(query: Record<string, string | number | null | undefined>) {
  const given = Object.entries(query).flatMap(([name, value]) => (value || value === 0 ? [[name, `${value}`]] : []));
  return given.length === 0 ? '' : `?${new URLSearchParams(given).toString()}`;
}

/** For a link that the browser follows by itself, such as a download. */
export function addressOf(path: keyof paths, query: Parameters<typeof queryString>[0] = {}) {
  return base + path + queryString(query);
}
