import type { AriaAttributes } from 'react';
import type { Setting } from '../api/types';
import { spell } from '../flow/tree';
import { useText } from '../i18n';
import type { Slot } from './slot';

interface Props {
  control: AriaAttributes & { id: string };
  shape: Setting['value'];
  fallback: string | undefined;
  slot: Slot;
}

/** A single value. It is always text, because a parameter can stand in for a value of any kind. */
export function ScalarInput({ control, shape: { kind, choices }, fallback, slot: { value = '', change } }: Props) {
  const { t } = useText();
  if (typeof value !== 'string') {
    return <textarea {...control} className="mono" readOnly title={t.editInYaml} value={spell(value)} />;
  }
  const input = {
    ...control,
    value,
    onChange: (event: { target: { value: string } }) => change(event.target.value || undefined),
  };
  if (kind === 'choice' || kind === 'boolean') {
    const words = new Set([...(kind === 'boolean' ? ['true', 'false'] : choices), value]);
    words.delete('');
    return (
      <select {...input} className={value === '' ? 'unset' : undefined}>
        <option value="">{t.byDefault(fallback)}</option>
        {[...words].map((word) => (
          <option key={word}>{word}</option>
        ))}
      </select>
    );
  }
  const typed = { ...input, placeholder: fallback, spellCheck: false };
  if (kind === 'secret')
    return <input {...typed} type={value.startsWith('#{') ? 'text' : 'password'} autoComplete="new-password" />;
  // A script or a query has many lines, and a one-line input would drop their line ends.
  return kind === 'text' || kind === 'expression' || kind === 'regex' ? (
    <textarea {...typed} className="mono" rows={1} />
  ) : (
    <input {...typed} className="mono" autoComplete="off" />
  );
}
