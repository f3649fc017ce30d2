import type { Problem } from '../api/types';

export const PROBLEM_TONES = { error: 'error', warning: 'warning', note: 'info' } as const;

export function Problems({ problems }: { problems: Problem[] }) {
  return problems.map(({ severity, message }, index) => (
    <p key={index} className={`problem ${PROBLEM_TONES[severity]}`}>
      {message}
    </p>
  ));
}
