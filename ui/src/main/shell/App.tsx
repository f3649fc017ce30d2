import { useQuery } from '@tanstack/react-query';
import { useEffect, useState } from 'react';
import { Login } from '../access/Login';
import { POLL_MILLIS } from '../api/queries';
import { sessionQuery } from '../api/session';
import { Locked } from '../components/Dialog';
import { Loaded } from '../components/Loaded';
import { Toasts } from '../components/toasts';
import { startAfresh } from '../editing/drafts';
import { Shell } from './Shell';

export function App() {
  const query = useQuery({ ...sessionQuery, refetchInterval: ({ state }) => (state.data ? false : POLL_MILLIS) });
  const user = query.data?.user;

  // When a login runs out, the views stay behind the form, so that nothing typed in them is lost.
  const [firstUser, setFirstUser] = useState(user);
  if (user && !firstUser) setFirstUser(user);

  // Someone else must get neither those drafts nor what was fetched under another role.
  const taken = Boolean(user && firstUser && user !== firstUser);
  useEffect(() => {
    if (taken) startAfresh();
  }, [taken]);
  if (taken) return null;

  return (
    <Loaded query={query}>
      {(session) => (
        <>
          {!user && <Login methods={session.methods} expired={firstUser != null} />}
          <Locked value={!user}>{firstUser && <Shell />}</Locked>
          <Toasts />
        </>
      )}
    </Loaded>
  );
}
