import { useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { Login } from '../access/Login';
import { POLL_MILLIS } from '../api/queries';
import { sessionQuery } from '../api/session';
import { Loaded } from '../components/Loaded';
import { Toasts } from '../components/toasts';
import { Shell } from './Shell';

export function App() {
  const query = useQuery({ ...sessionQuery, refetchInterval: ({ state }) => (state.data ? false : POLL_MILLIS) });
  const user = query.data?.user;

  // When a login runs out, the views stay behind the form, so that nothing typed in them is lost.
  const [lastUser, setLastUser] = useState(user);
  if (user && user !== lastUser) setLastUser(user);

  return (
    <Loaded query={query}>
      {(session) => (
        <>
          {!user && <Login methods={session.methods} expired={lastUser != null} />}
          {lastUser && <Shell key={lastUser} locked={!user} />}
          <Toasts />
        </>
      )}
    </Loaded>
  );
}
