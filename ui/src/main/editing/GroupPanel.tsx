import { Plus } from 'lucide-react';
import { useState } from 'react';
import { Link, useNavigate } from 'react-router';
import type { Flow, Group } from '../api/types';
import { Glyph } from '../canvas/Glyph';
import { Button } from '../components/Button';
import { Choice } from '../components/Choice';
import { useUrl } from '../components/hooks';
import { Loaded } from '../components/Loaded';
import { Notice } from '../components/Notice';
import { Facts, Panel, Section } from '../components/Panel';
import { isWithin, join, parentOf } from '../flow/paths';
import { fieldsOf, read, spell } from '../flow/tree';
import { useCatalog, useEditable } from '../flow/useFlow';
import { Entries, TEXT } from '../forms/Settings';
import { useText } from '../i18n';
import { links } from '../shell/links';
import { ComponentForm, draftId } from './ComponentForm';
import { FormFrame } from './FormFrame';
import { Palette } from './Palette';
import { PartTools } from './PartTools';
import { useForm } from './useForm';

const TABS = ['parameters', 'services'] as const;

interface Props {
  flow: Flow;
  group: Group;
}

/** What the processors of a group share. */
export function GroupPanel({ flow, group, onClose }: Props & { onClose: () => void }) {
  const { t } = useText();
  const url = useUrl();
  const navigate = useNavigate();
  const tab = url.oneOf('panel', TABS);
  const parent = parentOf(group.path);
  const tools = group.path !== '' && (
    <PartTools
      flow={flow}
      at={group.at}
      onRenamed={(name) => void navigate(links.group(join(parent, name)))}
      onRemoved={() => void navigate(links.group(parent))}
    />
  );
  return (
    <Panel title={group.path || t.wholeFlow} tools={tools} onClose={onClose}>
      <Choice
        look="tabs"
        label={t.group}
        options={TABS}
        names={(name) => t[name]}
        value={tab}
        onChange={(panel) => url.change({ panel })}
      />
      {tab === 'parameters' ? <Parameters flow={flow} group={group} /> : <ServiceList flow={flow} group={group} />}
    </Panel>
  );
}

function Parameters({ flow, group }: Props) {
  const { t } = useText();
  const at = [...group.at, 'parameters'];
  const form = useForm({ flow, id: draftId(at), at, saved: read(flow.definition, at) ?? {} });
  const own = Object.keys(fieldsOf(form.value));
  const visible = flow.parameters.filter((parameter) => isWithin(group.path, parameter.group));
  const inherited = new Map(visible.filter(({ name }) => !own.includes(name)).map((one) => [one.name, one.at]));
  const given = visible.filter((parameter) => parameter.given).map(({ name }) => name);
  return (
    <FormFrame flow={flow} group={group.path} at={at} form={form} keys={own}>
      <p className="muted">{t.parametersExplained}</p>
      {given.length > 0 && <Notice tone="info">{t.parametersGiven(given.join(', '))}</Notice>}
      <Entries name={t.parameters} shape={TEXT} slot={form} />
      {inherited.size > 0 && (
        <Section title={t.inherited}>
          <Facts facts={[...inherited].map(([name, place]) => [name, spell(read(flow.definition, place) ?? '')])} />
        </Section>
      )}
    </FormFrame>
  );
}

function ServiceList({ flow, group }: Props) {
  const { t } = useText();
  const navigate = useNavigate();
  const editable = useEditable();
  const [choosing, setChoosing] = useState(false);
  const services = flow.services.filter((service) => isWithin(group.path, service.group));
  return (
    <div className="panel-body stack">
      <p className="muted">{t.servicesExplained}</p>
      {services.map(({ path, type }) => (
        <Link key={path} className="row entry" to={links.canvas(group.path, { service: path })}>
          <Glyph kind="service" />
          <span className="grow clip strong">{path}</span>
          <span className="muted">{type}</span>
        </Link>
      ))}
      {editable && (
        <div>
          <Button icon={Plus} onClick={() => setChoosing(true)}>
            {t.addService}
          </Button>
        </div>
      )}
      {choosing && (
        <Palette
          of="services"
          onPick={(add) => void navigate(links.canvas(group.path, { add }))}
          onClose={() => setChoosing(false)}
        />
      )}
    </div>
  );
}

export function ServicePanel({
  flow,
  service,
  onClose,
}: {
  flow: Flow;
  service: Flow['services'][number];
  onClose: () => void;
}) {
  const catalog = useCatalog();
  return (
    <Panel
      title={service.name}
      subtitle={service.type}
      tools={<PartTools flow={flow} at={service.at} onRemoved={onClose} />}
      onClose={onClose}
    >
      <Loaded query={catalog}>
        {({ services }) => {
          const type = services.find(({ name }) => name === service.type);
          return type && <ComponentForm flow={flow} group={service.group} at={service.at} type={type} common={[]} />;
        }}
      </Loaded>
    </Panel>
  );
}
