import type { ComponentType, Flow, Setting } from '../api/types';
import { Doc } from '../components/Doc';
import { read } from '../flow/tree';
import { Settings } from '../forms/Settings';
import type { Slot } from '../forms/slot';
import { useText } from '../i18n';
import { FormFrame } from './FormFrame';
import { useForm } from './useForm';

interface Typed {
  type: ComponentType;
  /** The keys that every processor has. A service has none. */
  common: Setting[];
}

export const keysOf = ({ type, common }: Typed) => [...type.settings, ...common].map(({ name }) => name);

export const draftId = (at: string[]) => JSON.stringify(at);

export function ComponentFields({ type, common, slot }: Typed & { slot: Slot }) {
  const { t } = useText();
  return (
    <>
      <Settings settings={type.settings} slot={slot} />
      <Settings settings={common} slot={slot} folded={t.commonSettings} />
      <details>
        <summary>{t.about(type.name)}</summary>
        <div className="stack">
          <p className="prose">
            <Doc text={type.doc} />
          </p>
          {type.examples.map(({ title, yaml }) => (
            <figure key={title} className="field">
              <figcaption className="strong">{title}</figcaption>
              <pre className="text-block wrapped">{yaml}</pre>
            </figure>
          ))}
        </div>
      </details>
    </>
  );
}

/** The settings of a processor or service that the flow has. */
export function ComponentForm({ flow, group, at, ...typed }: Typed & { flow: Flow; group: string; at: string[] }) {
  const form = useForm({ flow, id: draftId(at), at, saved: read(flow.definition, at) });
  return (
    <FormFrame flow={flow} group={group} at={at} form={form} keys={keysOf(typed)}>
      <ComponentFields {...typed} slot={form} />
    </FormFrame>
  );
}
