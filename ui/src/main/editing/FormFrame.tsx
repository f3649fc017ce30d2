import type { ReactNode } from 'react';
import type { Flow } from '../api/types';
import { Button } from '../components/Button';
import { Loaded } from '../components/Loaded';
import { Notice } from '../components/Notice';
import { templateAt } from '../flow/document';
import { isWithin } from '../flow/paths';
import { useCatalog, useEditable } from '../flow/useFlow';
import { PROBLEM_TONES } from '../forms/Problems';
import { problemsBeside, Services } from '../forms/slot';
import { useText } from '../i18n';
import type { Form } from './useForm';

interface Props {
  flow: Flow;
  group: string;
  at: string[];
  form: Form;
  /** The keys whose fields show their own problems. */
  keys: string[];
  action?: string;
  onDiscard?: () => void;
  children: ReactNode;
}

/** What every form of the flow has around its fields. */
export function FormFrame({ flow, group, at, form, keys, action, onDiscard, children }: Props) {
  const { t } = useText();
  const editable = useEditable();
  const catalog = useCatalog();
  const template = templateAt(flow, at);
  const others = problemsBeside(form.problems, keys);
  const named = flow.services.filter((service) => isWithin(group, service.group));
  return (
    <form
      className="column"
      onSubmit={(event) => {
        event.preventDefault();
        form.save();
      }}
    >
      <div className="panel-body" tabIndex={editable ? undefined : 0}>
        <fieldset className="stack" disabled={!editable}>
          {template && editable && <Notice tone="info">{t.inTemplate(template.name, template.uses.length)}</Notice>}
          <Loaded query={catalog}>
            {({ services }) => <Services value={{ named, types: services }}>{children}</Services>}
          </Loaded>
        </fieldset>
      </div>
      {(others.length > 0 || form.failure) && (
        <div className="form-problems stack" tabIndex={0}>
          {form.failure && <Notice tone="error">{form.failure}</Notice>}
          {others.map(({ severity, message }, index) => (
            <Notice key={index} tone={PROBLEM_TONES[severity]}>
              {message}
            </Notice>
          ))}
        </div>
      )}
      {editable && (
        <footer className="actions">
          <span className="grow problem error" role="status">
            {form.problems.some(({ severity }) => severity === 'error') && t.hasFaults}
          </span>
          <Button
            disabled={!form.dirty}
            onClick={() => {
              form.discard();
              onDiscard?.();
            }}
          >
            {t.discard}
          </Button>
          <Button type="submit" tone="primary" disabled={!form.dirty || form.busy}>
            {action ?? t.save}
          </Button>
        </footer>
      )}
    </form>
  );
}
