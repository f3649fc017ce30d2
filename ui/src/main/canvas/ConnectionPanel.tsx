import { useMutation } from '@tanstack/react-query';
import { Eye, Inbox, Trash2 } from 'lucide-react';
import { Link } from 'react-router';
import { answer, api } from '../api/client';
import { useAction } from '../api/queries';
import { useMay } from '../api/session';
import { connectionOf, useStatus } from '../api/status';
import type { Connection, Flow } from '../api/types';
import { Button, IconButton } from '../components/Button';
import { Choice } from '../components/Choice';
import { SelectField } from '../components/Field';
import { useUrl } from '../components/hooks';
import { Meter } from '../components/Meter';
import { Notice } from '../components/Notice';
import { Facts, Panel, Section } from '../components/Panel';
import { saveEdits } from '../editing/changes';
import { FormFrame } from '../editing/FormFrame';
import { Samples } from '../editing/Preview';
import { useForm } from '../editing/useForm';
import { connectionId } from '../flow/document';
import { nameOf, parentOf } from '../flow/paths';
import { read, withField } from '../flow/tree';
import { useCatalog, useEditable } from '../flow/useFlow';
import { Settings } from '../forms/Settings';
import { useText } from '../i18n';
import { links } from '../shell/links';
import { Charts } from '../summary/Charts';

const TABS = ['status', 'settings'] as const;
const ENDS = ['processor', 'relationship'];

interface Props {
  flow: Flow;
  connection: Connection;
}

export function ConnectionPanel({ flow, connection, onClose }: Props & { onClose: () => void }) {
  const { t } = useText();
  const url = useUrl();
  const editable = useEditable();
  const tab = url.oneOf('tab', TABS);
  const { from, relationship, to } = connection;
  const remove = useAction(async () => {
    if (await saveEdits(flow.revision, [{ op: 'disconnect', from, relationship, to }])) onClose();
  });
  return (
    <Panel
      title={`${nameOf(from)} → ${nameOf(to)}`}
      subtitle={relationship}
      tools={editable && <IconButton icon={Trash2} label={t.disconnect} onClick={() => remove.mutate()} />}
      onClose={onClose}
    >
      <Choice
        look="tabs"
        label={t.kinds.connection}
        options={TABS}
        names={(name) => t.processorTabs[name]}
        value={tab}
        onChange={(name) => url.change({ tab: name }, { replace: true })}
      />
      {tab === 'status' ? (
        <Traffic flow={flow} connection={connection} />
      ) : (
        <Limits flow={flow} connection={connection} />
      )}
    </Panel>
  );
}

function Traffic({ flow, connection }: Props) {
  const { t, f } = useText();
  const url = useUrl();
  const { operate } = useMay();
  const id = connectionId(connection);
  const { from, relationship, to, maxCount, maxBytes } = connection;
  const figures = useStatus((status) => connectionOf(status, id));
  const parallel = flow.connections.filter((one) => one.from === from && one.to === to).map((one) => one.relationship);
  const tap = useMutation({
    mutationFn: () => answer(api.GET('/tap', { params: { query: { path: from, relationship, count: 3 } } })),
  });
  return (
    <div className="panel-body stack">
      {parallel.length > 1 && (
        <SelectField
          label={t.relationship}
          options={parallel}
          value={relationship}
          onChange={(other) => url.change({ connection: connectionId({ from, relationship: other, to }) })}
        />
      )}
      {figures && figures.fill >= 1 && !figures.loopsBack && <Notice tone="warning">{t.holdsBack(from)}</Notice>}
      {figures && (
        <Facts
          facts={[
            [t.queued, `${f.count(figures.queued.count)} / ${f.count(maxCount)}`],
            [t.size, `${f.bytes(figures.queued.bytes)} / ${f.bytes(maxBytes)}`],
            [t.fill, <Meter key="fill" share={figures.fill} />],
            [t.oldest, figures.queued.count > 0 && f.duration(figures.ageSeconds * 1000)],
            [
              t.lastFiveMinutes,
              `${t.flowFileCount(figures.fiveMinutes.out)} · ${f.bytes(figures.fiveMinutes.outBytes)}`,
            ],
          ]}
        />
      )}
      {figures?.fused && <p className="hint">{t.fusedNote}</p>}
      {operate && (
        <div className="row">
          <Link className="button" to={links.connection(connection)}>
            <Inbox aria-hidden />
            {t.openQueue}
          </Link>
          <Button icon={Eye} disabled={tap.isPending} onClick={() => tap.mutate()}>
            {t.tap}
          </Button>
        </div>
      )}
      {tap.error && <Notice tone="error">{tap.error.message}</Notice>}
      {tap.data && (
        <Section title={t.sample}>
          <Samples flowFiles={tap.data.flowFiles} empty={t.nothingPassed} />
        </Section>
      )}
      <Charts title={t.overTime} kind="connection" id={id} />
    </div>
  );
}

function Limits({ flow, connection }: Props) {
  const { from, relationship, to, at } = connection;
  const settings = (useCatalog().data?.connectionSettings ?? []).filter(({ name }) => !ENDS.includes(name));
  const form = useForm({
    flow,
    id: connectionId(connection),
    at,
    saved: ENDS.reduce((keys, end) => withField(keys, end, undefined), read(flow.definition, at)),
    edits: (value) => [{ op: 'connect', from, relationship, to, value }],
  });
  return (
    <FormFrame flow={flow} group={parentOf(to)} at={at} form={form} keys={settings.map(({ name }) => name)}>
      <Settings settings={settings} slot={form} />
    </FormFrame>
  );
}
