import type { UseQueryResult } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useText } from '../i18n';
import { Notice } from './Notice';

/** A query's data once there is some, even if a later request failed. Until then, its error or a placeholder. */
export function Loaded<T>({ query, children }: { query: UseQueryResult<T>; children: (data: T) => ReactNode }) {
  if (query.data !== undefined) return children(query.data);
  return query.error ? <Notice tone="error">{query.error.message}</Notice> : <Loading />;
}

export function Loading() {
  return <p className="loading">{useText().t.loading}</p>;
}
