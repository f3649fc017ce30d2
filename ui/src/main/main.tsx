import '@xyflow/react/dist/style.css';
import './styles/base.css';
import './styles/controls.css';
import './styles/layout.css';
import './styles/data.css';
import './styles/canvas.css';
import './styles/nodes.css';
import { QueryClientProvider } from '@tanstack/react-query';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { HashRouter } from 'react-router';
import { queries } from './api/queries';
import { sessionQuery } from './api/session';
import { statusQuery } from './api/status';
import { flowQuery } from './flow/useFlow';
import { App } from './shell/App';

/** Asks now, and not once the shell has been drawn, so that the first view is drawn once and with its figures. */
async function fetchAhead() {
  const { user } = await queries.query(sessionQuery);
  if (user) await Promise.all([queries.query(statusQuery), queries.query(flowQuery)]);
}

// The views show a failure, which they find in the same queries.
fetchAhead().catch(() => undefined);

const root = document.getElementById('root');
if (root) {
  createRoot(root).render(
    <StrictMode>
      <QueryClientProvider client={queries}>
        <HashRouter useTransitions={false}>
          <App />
        </HashRouter>
      </QueryClientProvider>
    </StrictMode>,
  );
}
