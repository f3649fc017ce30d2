import { useMutation, useQuery } from '@tanstack/react-query';
import { Pencil, Plus, Trash2 } from 'lucide-react';
import { useState } from 'react';
import { answer, api } from '../api/client';
import { refresh, useAction } from '../api/queries';
import type { Role } from '../api/types';
import { Button, IconButton } from '../components/Button';
import { ConfirmButton } from '../components/ConfirmButton';
import { FormDialog } from '../components/Dialog';
import { SelectField, TextField } from '../components/Field';
import { Loaded } from '../components/Loaded';
import { Notice } from '../components/Notice';
import { Table } from '../components/Table';
import { useText } from '../i18n';

interface Grant {
  name: string;
  role: Role;
}

const NEW_GRANT: Grant = { name: '', role: 'viewer' };

export function Users() {
  const { t } = useText();
  const query = useQuery({ queryKey: ['users'], queryFn: () => answer(api.GET('/users')) });
  const [editing, setEditing] = useState<Grant>();
  const remove = useAction((name: string) => answer(api.DELETE('/users/{name}', { params: { path: { name } } })));
  return (
    <>
      <Loaded query={query}>
        {({ users }) => (
          <Table
            label={t.adminTabs.users}
            rows={users}
            rowKey={({ name }) => name}
            columns={[
              { id: 'name', title: t.user, cell: ({ name }) => name, sort: ({ name }) => name },
              { id: 'role', title: t.role, cell: ({ role }) => t.roles[role], sort: ({ role }) => role },
              {
                id: 'tools',
                title: t.actions,
                numeric: true,
                cell: (user) => (
                  <>
                    <IconButton icon={Pencil} label={t.editNamed(user.name)} onClick={() => setEditing(user)} />
                    <RevokeButton name={user.name} onConfirm={() => remove.mutate(user.name)} />
                  </>
                ),
              },
            ]}
          />
        )}
      </Loaded>
      <div>
        <Button icon={Plus} onClick={() => setEditing(NEW_GRANT)}>
          {t.addUser}
        </Button>
      </div>
      {editing && (
        <GrantDialog
          title={editing.name ? t.editNamed(editing.name) : t.addUser}
          grant={editing}
          extra={{ label: t.newPassword, type: 'password', autoComplete: 'new-password', required: !editing.name }}
          save={({ name, role }, password) =>
            answer(api.PUT('/users/{name}', { params: { path: { name } }, body: { role, password } }))
          }
          onClose={() => setEditing(undefined)}
        />
      )}
    </>
  );
}

export function Tokens() {
  const { t, f } = useText();
  const query = useQuery({ queryKey: ['tokens'], queryFn: () => answer(api.GET('/tokens')) });
  const [adding, setAdding] = useState(false);
  const [made, setMade] = useState<string>();
  const remove = useAction((name: string) => answer(api.DELETE('/tokens/{name}', { params: { path: { name } } })));
  return (
    <>
      {made && (
        <Notice tone="good">
          {t.tokenShownOnce} <code>{made}</code>
        </Notice>
      )}
      <Loaded query={query}>
        {({ tokens }) => (
          <Table
            label={t.adminTabs.tokens}
            rows={tokens}
            rowKey={({ name }) => name}
            columns={[
              { id: 'name', title: t.name, cell: ({ name }) => name, sort: ({ name }) => name },
              { id: 'role', title: t.role, cell: ({ role }) => t.roles[role] },
              { id: 'author', title: t.author, cell: ({ createdBy }) => createdBy },
              { id: 'expires', title: t.expires, cell: ({ expires }) => (expires ? f.time(expires) : t.never) },
              {
                id: 'tools',
                title: t.actions,
                numeric: true,
                cell: ({ name }) => <RevokeButton name={name} onConfirm={() => remove.mutate(name)} />,
              },
            ]}
          />
        )}
      </Loaded>
      <div>
        <Button icon={Plus} onClick={() => setAdding(true)}>
          {t.addToken}
        </Button>
      </div>
      {adding && (
        <GrantDialog
          title={t.addToken}
          grant={NEW_GRANT}
          extra={{ label: t.validFor, placeholder: '90d' }}
          save={async (grant, validFor) => {
            setMade((await answer(api.POST('/tokens', { body: { ...grant, validFor } }))).token);
          }}
          onClose={() => setAdding(false)}
        />
      )}
    </>
  );
}

function RevokeButton({ name, onConfirm }: { name: string; onConfirm: () => void }) {
  const { t } = useText();
  return (
    <ConfirmButton
      iconOnly
      icon={Trash2}
      label={t.removeNamed(name)}
      consequence={t.losesAccess}
      onConfirm={onConfirm}
    />
  );
}

interface GrantProps {
  title: string;
  grant: Grant;
  /** The one field in which a user's form differs from a token's. */
  extra: Parameters<typeof TextField>[0];
  save: (grant: Grant, extra: string | undefined) => Promise<unknown>;
  onClose: () => void;
}

function GrantDialog({ title, grant, extra, save, onClose }: GrantProps) {
  const { t } = useText();
  const [name, setName] = useState(grant.name);
  const [role, setRole] = useState(grant.role);
  const [text, setText] = useState('');
  const saving = useMutation({
    mutationFn: () => save({ name, role }, text || undefined),
    onSuccess: () => refresh().then(onClose),
  });
  return (
    <FormDialog
      title={title}
      action={t.save}
      disabled={saving.isPending}
      onSubmit={() => saving.mutate()}
      onClose={onClose}
    >
      {!grant.name && <TextField label={t.name} required value={name} onChange={setName} />}
      <SelectField<Role>
        label={t.role}
        options={['viewer', 'operator', 'admin']}
        names={(one) => t.roles[one]}
        value={role}
        onChange={setRole}
      />
      <p className="hint">{t.rolesExplained}</p>
      <TextField {...extra} value={text} onChange={setText} />
      {saving.error && <Notice tone="error">{saving.error.message}</Notice>}
    </FormDialog>
  );
}
