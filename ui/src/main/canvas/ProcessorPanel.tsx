import { Play, Square, StepForward } from 'lucide-react';
import { useNavigate } from 'react-router';
import { useAction } from '../api/queries';
import { useMay } from '../api/session';
import { processorOf, useStatus } from '../api/status';
import type { Flow, Processor } from '../api/types';
import { IconButton } from '../components/Button';
import { Choice } from '../components/Choice';
import { useUrl } from '../components/hooks';
import { Loaded, Loading } from '../components/Loaded';
import { Panel } from '../components/Panel';
import { saveEdits } from '../editing/changes';
import { ComponentForm } from '../editing/ComponentForm';
import { PartTools } from '../editing/PartTools';
import { Preview } from '../editing/Preview';
import { join } from '../flow/paths';
import { useCatalog, useEditable } from '../flow/useFlow';
import { useText } from '../i18n';
import { links } from '../shell/links';
import { Condition } from '../summary/figures';
import { useControl } from './control';
import { ProcessorStatus } from './ProcessorStatus';

interface Props {
  flow: Flow;
  processor: Processor;
}

export function ProcessorPanel({ flow, processor, onClose }: Props & { onClose: () => void }) {
  const { t } = useText();
  const url = useUrl();
  const navigate = useNavigate();
  const { operate } = useMay();
  const figures = useStatus((status) => processorOf(status, processor.path));
  const tabs =
    operate && figures?.kind === 'step'
      ? (['status', 'settings', 'preview'] as const)
      : (['status', 'settings'] as const);
  const tab = url.oneOf('tab', tabs);
  return (
    <Panel
      title={processor.name}
      subtitle={
        <>
          <span className="clip">{processor.type}</span>
          {figures && <Condition processor={figures} />}
        </>
      }
      onClose={onClose}
      tools={
        <>
          {operate && <RunTools flow={flow} processor={processor} running={figures?.state === 'running'} />}
          <PartTools
            flow={flow}
            at={processor.at}
            onRenamed={(name) => void navigate(links.processor(join(processor.group, name), tab), { replace: true })}
            onRemoved={onClose}
          />
        </>
      }
    >
      <Choice
        look="tabs"
        label={t.processor}
        options={tabs}
        names={(name) => t.processorTabs[name]}
        value={tab}
        onChange={(name) => url.change({ tab: name }, { replace: true })}
      />
      {tab === 'status' &&
        (figures ? <ProcessorStatus flow={flow} processor={processor} figures={figures} /> : <Loading />)}
      {tab === 'settings' && <ProcessorSettings flow={flow} processor={processor} />}
      {tab === 'preview' && <Preview flow={flow} processor={processor} />}
    </Panel>
  );
}

function ProcessorSettings({ flow, processor }: Props) {
  return (
    <Loaded query={useCatalog()}>
      {({ processors, commonSettings }) => {
        const type = processors.find(({ name }) => name === processor.type);
        return (
          type && (
            <ComponentForm flow={flow} group={processor.group} at={processor.at} type={type} common={commonSettings} />
          )
        );
      }}
    </Loaded>
  );
}

function RunTools({ flow, processor: { path, at, disabled }, running }: Props & { running: boolean }) {
  const { t } = useText();
  const editable = useEditable();
  const control = useControl(path);
  const enable = useAction(() => saveEdits(flow.revision, [{ op: 'remove', at: [...at, 'disabled'] }]));
  if (disabled) return <IconButton icon={Play} label={t.enable} disabled={!editable} onClick={() => enable.mutate()} />;
  return (
    <>
      <IconButton
        icon={running ? Square : Play}
        label={running ? t.stop : t.start}
        onClick={() => control.mutate(running ? '/stop' : '/start')}
      />
      <IconButton icon={StepForward} label={t.runOnce} onClick={() => control.mutate('/run-once')} />
    </>
  );
}
