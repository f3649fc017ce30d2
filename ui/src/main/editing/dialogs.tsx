import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import type { Edit, Flow, Group } from '../api/types';
import { FormDialog } from '../components/Dialog';
import { SelectField, TextField } from '../components/Field';
import { Notice } from '../components/Notice';
import { findProcessor } from '../flow/document';
import { join } from '../flow/paths';
import { fieldsOf, read, type Tree } from '../flow/tree';
import { useCatalog } from '../flow/useFlow';
import { Field, TEXT } from '../forms/Settings';
import { useText } from '../i18n';
import { saveEdits } from './changes';
import { problemsOf } from './useCheck';

interface Common {
  flow: Flow;
  onClose: () => void;
}

interface Props extends Common {
  title: string;
  action: string;
  edits: Edit[];
  disabled?: boolean;
  onSaved?: () => void;
  children: ReactNode;
}

/** A small edit. The dialog stays open to show a refusal. */
function EditDialog({ flow, edits, disabled, onSaved, children, ...dialog }: Props) {
  const saving = useMutation({
    mutationFn: () => saveEdits(flow.revision, edits),
    onSuccess: (done) => {
      if (!done) return;
      dialog.onClose();
      onSaved?.();
    },
  });
  const faults = problemsOf(saving.error)?.filter(({ severity }) => severity === 'error');
  return (
    <FormDialog {...dialog} disabled={disabled === true || saving.isPending} onSubmit={() => saving.mutate()}>
      {children}
      {saving.error && (
        <Notice tone="error">{faults?.map(({ message }) => message).join('\n') ?? saving.error.message}</Notice>
      )}
    </FormDialog>
  );
}

export function ConnectDialog({ from, to: proposed, ...common }: Common & { from: string; to?: string }) {
  const { t } = useText();
  const { flow } = common;
  const types = useCatalog().data?.processors;
  const factsOf = (type: string) => types?.find(({ name }) => name === type)?.processor;
  const source = findProcessor(flow, from);
  const takers = flow.processors
    .filter(({ type }) => factsOf(type)?.takesInput !== false)
    .toSorted((a, b) => Number(b.group === source?.group) - Number(a.group === source?.group));
  const [relationship, setRelationship] = useState(source?.relationships[0] ?? '');
  const [to, setTo] = useState(proposed ?? takers.find(({ path }) => path !== from)?.path ?? from);

  const edits: Edit[] = [{ op: 'connect', from, relationship, to }];
  const taker = findProcessor(flow, to);
  // It was disabled only for want of an input.
  if (taker?.disabled && factsOf(taker.type)?.source === false && !flow.connections.some((one) => one.to === to)) {
    edits.push({ op: 'remove', at: [...taker.at, 'disabled'] });
  }
  return (
    <EditDialog {...common} title={t.connectNamed(from)} action={t.connect} edits={edits}>
      <SelectField
        label={t.relationship}
        options={source?.relationships ?? []}
        value={relationship}
        onChange={setRelationship}
      />
      <SelectField
        label={t.to}
        options={[...new Set([...takers.map(({ path }) => path), to])]}
        value={to}
        onChange={setTo}
      />
    </EditDialog>
  );
}

export function RenameDialog({
  at,
  onRenamed,
  ...common
}: Common & { at: string[]; onRenamed: (name: string) => void }) {
  const { t } = useText();
  const [name, setName] = useState(at.at(-1) ?? '');
  return (
    <EditDialog
      {...common}
      title={t.rename}
      action={t.rename}
      edits={[{ op: 'rename', at, name }]}
      disabled={name === at.at(-1)}
      onSaved={() => onRenamed(name)}
    >
      <TextField label={t.name} required value={name} onChange={setName} />
    </EditDialog>
  );
}

interface GroupProps extends Common {
  parent: Group;
  template?: string;
  onAdded?: (path: string) => void;
}

export function NewGroupDialog({ parent, template: proposed = '', onAdded, ...common }: GroupProps) {
  const { t } = useText();
  const { flow } = common;
  const [name, setName] = useState('');
  const [template, setTemplate] = useState(proposed);
  const [typed, setTyped] = useState<Tree>();
  const at = [...parent.body, 'groups', name];
  const clash = read(flow.definition, at) !== undefined;

  // A further use of a template most likely needs the parameters that the first one gives.
  const example = flow.groups.find((group) => group.template === template);
  const usual = Object.keys(fieldsOf(example && read(flow.definition, [...example.at, 'parameters'])));
  const parameters = typed ?? Object.fromEntries(usual.map((key) => [key, '']));
  return (
    <EditDialog
      {...common}
      title={t.addGroup}
      action={t.add}
      edits={[{ op: 'set', at, value: template ? { template, parameters } : {} }]}
      disabled={clash}
      onSaved={() => onAdded?.(join(parent.path, name))}
    >
      <TextField label={t.name} required value={name} problem={clash ? t.nameTaken : undefined} onChange={setName} />
      {flow.templates.length > 0 && (
        <SelectField
          label={t.template}
          options={['', ...flow.templates.map((one) => one.name)]}
          names={(one) => one || t.none}
          value={template}
          onChange={setTemplate}
        />
      )}
      {template && (
        <Field
          setting={{ name: t.parameters, value: { ...TEXT, kind: 'map' } }}
          slot={{ value: parameters, problems: [], change: setTyped }}
        />
      )}
    </EditDialog>
  );
}
