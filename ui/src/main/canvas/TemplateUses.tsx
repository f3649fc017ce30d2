import { Plus, X } from 'lucide-react';
import { useState } from 'react';
import { groupOf, useStatus } from '../api/status';
import type { Flow, Group, Schemas } from '../api/types';
import { Button, IconButton } from '../components/Button';
import { type Column, Table } from '../components/Table';
import { NewGroupDialog } from '../editing/dialogs';
import { nameOf } from '../flow/paths';
import { fieldsOf, read, spell } from '../flow/tree';
import { useEditable } from '../flow/useFlow';
import { useText } from '../i18n';
import { groupColumns } from '../summary/columns';

interface Props {
  flow: Flow;
  group: Group;
  template: string;
  onClose: () => void;
}

/** The uses of a template side by side: the parameters in which they differ, and how each is doing. */
export function TemplateUses({ flow, group, template, onClose }: Props) {
  const text = useText();
  const { t } = text;
  const editable = useEditable();
  const [adding, setAdding] = useState(false);
  const uses = flow.groups.filter((one) => one.parent === group.path && one.template === template);
  const parameters = new Map(
    uses.map(({ path, at }) => [path, fieldsOf(read(flow.definition, [...at, 'parameters']))]),
  );
  const rows = useStatus((status) => uses.flatMap(({ path }) => groupOf(status, path) ?? [])) ?? [];
  const own = [...new Set([...parameters.values()].flatMap(Object.keys))].map((name): Column<Schemas['GroupView']> => {
    const value = ({ path }: { path: string }) => spell(read(parameters.get(path), [name]) ?? '');
    return {
      id: `#${name}`,
      title: `#{${name}}`,
      sort: value,
      cell: (row) => <code className="clip">{value(row)}</code>,
    };
  });
  return (
    <section className="drawer stack" aria-label={t.usesOf(template)}>
      <div className="row">
        <h2 className="grow">{t.usesOf(template)}</h2>
        {editable && (
          <Button icon={Plus} onClick={() => setAdding(true)}>
            {t.addUse}
          </Button>
        )}
        <IconButton icon={X} label={t.close} onClick={onClose} />
      </div>
      <Table
        label={t.usesOf(template)}
        rows={rows}
        rowKey={({ path }) => path}
        columns={groupColumns(text, nameOf).toSpliced(1, 0, ...own)}
      />
      {adding && <NewGroupDialog flow={flow} parent={group} template={template} onClose={() => setAdding(false)} />}
    </section>
  );
}
