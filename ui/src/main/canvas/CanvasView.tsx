import { SearchX, Workflow } from 'lucide-react';
import { Link, useNavigate } from 'react-router';
import type { Flow, Group } from '../api/types';
import { useUrl } from '../components/hooks';
import { Loaded } from '../components/Loaded';
import { Empty } from '../components/Notice';
import { GroupPanel, ServicePanel } from '../editing/GroupPanel';
import { NewComponent } from '../editing/NewComponent';
import { YamlPanel } from '../editing/YamlPanel';
import { connectionId, findGroup, findProcessor, isSortingGroup } from '../flow/document';
import { useCatalog, useEditable, useFlow } from '../flow/useFlow';
import { useText } from '../i18n';
import { links } from '../shell/links';
import { Attention } from './Attention';
import { Board } from './Board';
import { ConnectionPanel } from './ConnectionPanel';
import { ProcessorPanel } from './ProcessorPanel';
import { TemplateUses } from './TemplateUses';
import { Toolbar } from './Toolbar';

interface Props {
  flow: Flow;
  group: Group;
}

export function CanvasView() {
  const { t } = useText();
  const path = useUrl().get('group') ?? '';
  return (
    <Loaded query={useFlow()}>
      {(flow) => {
        const group = findGroup(flow, isSortingGroup(flow, path) ? '' : path);
        return group ? (
          <GroupCanvas key={group.path} flow={flow} group={group} />
        ) : (
          <Empty icon={SearchX} title={t.noSuchGroup(path)}>
            <Link to={links.group('')}>{t.wholeFlow}</Link>
          </Empty>
        );
      }}
    </Loaded>
  );
}

function GroupCanvas({ flow, group }: Props) {
  const { t } = useText();
  const navigate = useNavigate();
  const editable = useEditable();
  const template = useUrl().get('template');
  const close = () => void navigate(links.group(group.path));
  const empty =
    !flow.processors.some((one) => one.group === group.path) &&
    !flow.groups.some(({ parent }) => parent === group.path);
  return (
    <div className="column">
      <Toolbar flow={flow} group={group} />
      <div className="split">
        <div className="column">
          <Attention flow={flow} group={group.path} />
          {empty ? (
            <Empty icon={Workflow} title={t.emptyGroup}>
              {editable && <p>{t.emptyGroupHint}</p>}
            </Empty>
          ) : (
            <Board flow={flow} group={group.path} />
          )}
          {template && <TemplateUses flow={flow} group={group} template={template} onClose={close} />}
        </div>
        <Beside flow={flow} group={group} onClose={close} />
      </div>
    </div>
  );
}

/** The panel that the URL names. */
function Beside({ flow, group, onClose }: Props & { onClose: () => void }) {
  const url = useUrl();
  const navigate = useNavigate();
  const toServices = () => void navigate(links.canvas(group.path, { panel: 'services' }));

  const processor = findProcessor(flow, url.get('processor'));
  if (processor) return <ProcessorPanel key={processor.path} flow={flow} processor={processor} onClose={onClose} />;

  const connection = flow.connections.find((one) => connectionId(one) === url.get('connection'));
  if (connection)
    return <ConnectionPanel key={connectionId(connection)} flow={flow} connection={connection} onClose={onClose} />;

  const service = flow.services.find(({ path }) => path === url.get('service'));
  if (service) return <ServicePanel key={service.path} flow={flow} service={service} onClose={toServices} />;

  const type = url.get('add');
  if (type) return <Adding key={type} flow={flow} group={group} name={type} onService={toServices} onClose={onClose} />;

  const panel = url.get('panel');
  if (panel === 'yaml') return <YamlPanel flow={flow} at={group.body} onClose={onClose} />;
  return panel && <GroupPanel flow={flow} group={group} onClose={onClose} />;
}

function Adding({ name, onService, ...props }: Props & { name: string; onService: () => void; onClose: () => void }) {
  const navigate = useNavigate();
  const after = useUrl().get('after');
  const catalog = useCatalog().data;
  const type = catalog && [...catalog.processors, ...catalog.services].find((one) => one.name === name);
  if (!type) return null;
  return (
    <NewComponent
      {...props}
      type={type}
      common={type.processor ? catalog.commonSettings : []}
      after={after}
      onAdded={type.processor ? (path) => void navigate(links.processor(path), { replace: true }) : onService}
    />
  );
}
