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
import { App } from './shell/App';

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
