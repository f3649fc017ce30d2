interface Props<T> {
  label: string;
  options: readonly T[];
  names: (option: T) => string;
  value: T;
  onChange: (value: T) => void;
  look?: 'tabs' | 'segments';
}

/** One of a few views. */
export function Choice<T extends string>({ label, options, names, value, onChange, look = 'segments' }: Props<T>) {
  return (
    <div className={look} role="group" aria-label={label}>
      {options.map((option) => (
        <button key={option} type="button" aria-pressed={option === value} onClick={() => onChange(option)}>
          {names(option)}
        </button>
      ))}
    </div>
  );
}
