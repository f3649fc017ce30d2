import { useMutation, useQuery } from '@tanstack/react-query';
import { LogOut, UserRound } from 'lucide-react';
import { useState } from 'react';
import { answer, api } from '../api/client';
import { sessionQuery } from '../api/session';
import { Button, IconButton } from '../components/Button';
import { FormDialog } from '../components/Dialog';
import { TextField } from '../components/Field';
import { Badge, Notice } from '../components/Notice';
import { toast } from '../components/toasts';
import { startAfresh } from '../editing/drafts';
import { useText } from '../i18n';

export function Account() {
  const { t } = useText();
  const session = useQuery(sessionQuery).data;
  const [changing, setChanging] = useState(false);
  const logout = useMutation({
    mutationFn: () => answer(api.DELETE('/session')),
    onSuccess: startAfresh,
    onError: (error) => toast('error', error.message),
  });
  if (!session?.loginRequired || !session.role) return null;
  return (
    <>
      <Button tone="quiet" icon={UserRound} title={t.changePassword} onClick={() => setChanging(true)}>
        {session.user}
        <Badge>{t.roles[session.role]}</Badge>
      </Button>
      <IconButton icon={LogOut} label={t.logOut} onClick={() => logout.mutate()} />
      {changing && <PasswordDialog onClose={() => setChanging(false)} />}
    </>
  );
}

function PasswordDialog({ onClose }: { onClose: () => void }) {
  const { t } = useText();
  const [current, setCurrent] = useState('');
  const [password, setPassword] = useState('');
  const change = useMutation({
    mutationFn: () => answer(api.PUT('/session/password', { body: { current, password } })),
    onSuccess: () => {
      toast('good', t.saved);
      onClose();
    },
  });
  return (
    <FormDialog title={t.changePassword} action={t.save} onSubmit={() => change.mutate()} onClose={onClose}>
      <TextField
        label={t.password}
        type="password"
        autoComplete="current-password"
        value={current}
        onChange={setCurrent}
      />
      <TextField
        label={t.newPassword}
        type="password"
        autoComplete="new-password"
        value={password}
        onChange={setPassword}
      />
      {change.error && <Notice tone="error">{change.error.message}</Notice>}
    </FormDialog>
  );
}
