import { useMutation } from '@tanstack/react-query';
import { useState } from 'react';
import { addressOf, answer, api } from '../api/client';
import { refresh } from '../api/queries';
import { Button } from '../components/Button';
import { TextField } from '../components/Field';
import { useUrl } from '../components/hooks';
import { Notice } from '../components/Notice';
import { useText } from '../i18n';
import { Brand, Looks } from '../shell/TopBar';

export function Login({ methods, expired }: { methods: readonly string[]; expired: boolean }) {
  const { t } = useText();
  const [user, setUser] = useState('');
  const [password, setPassword] = useState('');
  const login = useMutation({
    mutationFn: () => answer(api.POST('/session', { body: { user, password } })),
    onSuccess: refresh,
  });
  const returned = useUrl().get('error');
  const problem = login.error?.message ?? returned;

  return (
    <main className="login">
      <form
        className="card stack"
        onSubmit={(event) => {
          event.preventDefault();
          login.mutate();
        }}
      >
        <div className="row">
          <h1 className="grow">
            <Brand />
          </h1>
          <Looks />
        </div>
        {expired && <Notice tone="info">{t.loginExpired}</Notice>}
        {problem && <Notice tone="error">{problem}</Notice>}
        {methods.includes('password') && (
          <>
            <TextField label={t.user} autoComplete="username" autoFocus required value={user} onChange={setUser} />
            <TextField
              label={t.password}
              type="password"
              autoComplete="current-password"
              required
              value={password}
              onChange={setPassword}
            />
            <Button type="submit" tone="primary" disabled={login.isPending}>
              {t.logIn}
            </Button>
          </>
        )}
        {methods.includes('oidc') && (
          <a className="button" href={addressOf('/session/oidc')}>
            {t.singleSignOn}
          </a>
        )}
      </form>
    </main>
  );
}
