import type { ComponentType, Flow, Group, Setting } from '../api/types';
import { Doc } from '../components/Doc';
import { SelectField, TextField } from '../components/Field';
import { Notice } from '../components/Notice';
import { Panel } from '../components/Panel';
import { findProcessor, freeName } from '../flow/document';
import { join, refer } from '../flow/paths';
import { fieldsOf, read } from '../flow/tree';
import { useText } from '../i18n';
import { ComponentFields, keysOf } from './ComponentForm';
import { useDraft } from './drafts';
import { FormFrame } from './FormFrame';
import { useForm } from './useForm';

interface Props {
  flow: Flow;
  group: Group;
  type: ComponentType;
  common: Setting[];
  /** The processor that was selected, which is offered as the input. */
  after: string | undefined;
  onAdded: (path: string) => void;
  onClose: () => void;
}

/** The form of a processor or service that the flow does not have yet. */
export function NewComponent({ flow, group, type, common, after, onAdded, onClose }: Props) {
  const { t } = useText();
  const id = `new ${type.name} in ${group.path}`;
  const [head, setHead] = useDraft<{ name?: string; from?: string }>(`name of ${id}`);
  const section = [...group.body, type.processor ? 'processors' : 'services'];
  const taken = Object.keys(fieldsOf(read(flow.definition, section)));
  const name = head?.name ?? freeName(type.name, taken);
  const at = [...section, name];

  const feeder = findProcessor(flow, after);
  const offered = feeder?.relationships.find((one) => !feeder.kept.includes(one));
  const outlet = (path: string, relationship: string) =>
    refer(path, group.path) +
    (relationship === 'success' && findProcessor(flow, path)?.relationships[0] === relationship
      ? ''
      : `.${relationship}`);
  const outlets = flow.processors
    .filter((processor) => processor.group === group.path || processor === feeder)
    .flatMap(({ path, relationships }) => relationships.map((relationship) => outlet(path, relationship)));
  const from = type.processor?.takesInput
    ? (head?.from ?? (feeder && offered ? outlet(feeder.path, offered) : ''))
    : '';
  // A source that started at once would read, and perhaps delete, data that nothing takes yet.
  const wiring = from ? { from } : type.processor && { disabled: 'true' };
  const clash = taken.includes(name);

  const form = useForm({
    flow,
    id,
    at,
    saved: {},
    isNew: true,
    edits: (value) => [{ op: 'set', at, value: { type: type.name, ...wiring, ...fieldsOf(value) } }],
    onSaved: () => {
      setHead(undefined);
      onAdded(join(group.path, name));
    },
  });

  return (
    <Panel title={t.addNamed(type.name)} onClose={onClose}>
      <FormFrame
        flow={flow}
        group={group.path}
        at={at}
        form={clash ? { ...form, busy: true } : form}
        keys={keysOf({ type, common })}
        action={t.add}
        onDiscard={() => {
          setHead(undefined);
          onClose();
        }}
      >
        <p className="muted">
          <Doc text={type.summary} />
        </p>
        <TextField
          label={t.name}
          required
          autoFocus
          value={name}
          problem={clash && !form.busy ? t.nameTaken : undefined}
          onChange={(next) => setHead({ ...head, name: next })}
        />
        {type.processor?.takesInput && (
          <SelectField
            label={t.input}
            options={['', ...outlets]}
            names={(one) => one || t.none}
            value={from}
            onChange={(next) => setHead({ ...head, from: next })}
          />
        )}
        {type.processor && !from && (
          <Notice tone="info">{type.processor.source ? t.addedDisabled : t.addedUnfed}</Notice>
        )}
        <ComponentFields type={type} common={common} slot={form} />
      </FormFrame>
    </Panel>
  );
}
