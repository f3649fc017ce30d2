import { createContext } from 'react';
import type { ComponentType, Flow, Problem } from '../api/types';
import { read, type Tree, withField } from '../flow/tree';

/** One value of a form. The `at` of its problems starts at the value. */
export interface Slot {
  value: Tree | undefined;
  problems: Problem[];
  change: (value: Tree | undefined) => void;
}

export const problemsUnder = (problems: Problem[], key: string) =>
  problems.filter(({ at }) => at[0] === key).map((problem) => ({ ...problem, at: problem.at.slice(1) }));

/** The problems that none of these fields shows. */
export const problemsBeside = (problems: Problem[], keys: string[]) =>
  problems.filter(({ at: [key] }) => key === undefined || !keys.includes(key));

export function fieldOf({ value, problems, change }: Slot, key: string): Slot {
  return {
    value: read(value, [key]),
    problems: problemsUnder(problems, key),
    change: (next) => change(withField(value, key, next)),
  };
}

/** What a setting that takes a service can choose from. */
export const Services = createContext<{ named: Flow['services']; types: ComponentType[] }>({ named: [], types: [] });
