import { type InputHTMLAttributes, type ReactNode, useId } from 'react';

interface Props extends Omit<InputHTMLAttributes<HTMLInputElement>, 'onChange'> {
  label: string;
  hint?: ReactNode;
  problem?: string;
  onChange?: (value: string) => void;
}

export function TextField({ label, hint, problem, onChange, ...input }: Props) {
  const id = useId();
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      <input
        id={id}
        autoComplete="off"
        spellCheck={false}
        aria-invalid={problem !== undefined}
        aria-describedby={`${id}-about`}
        onChange={(event) => onChange?.(event.target.value)}
        {...input}
      />
      <div id={`${id}-about`} hidden={!problem && !hint}>
        {problem && <p className="problem error">{problem}</p>}
        {hint && <p className="hint">{hint}</p>}
      </div>
    </div>
  );
}

interface SelectProps<T> {
  label: string;
  options: readonly T[];
  names?: (option: T) => string;
  value: T;
  onChange: (value: T) => void;
}

export function SelectField<T extends string>({ label, options, names, value, onChange }: SelectProps<T>) {
  const id = useId();
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      <select id={id} value={value} onChange={(event) => onChange(event.target.value as T)}>
        {options.map((option) => (
          <option key={option} value={option}>
            {names ? names(option) : option}
          </option>
        ))}
      </select>
    </div>
  );
}

export function Filter({
  label,
  value,
  onChange,
}: {
  label: string;
  value: string;
  onChange: (value: string) => void;
}) {
  return (
    <input
      type="search"
      aria-label={label}
      placeholder={label}
      value={value}
      onChange={(event) => onChange(event.target.value)}
    />
  );
}
