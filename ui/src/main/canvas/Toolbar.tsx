import {
  Braces,
  ChevronRight,
  FolderPlus,
  Play,
  Plus,
  Redo2,
  SlidersHorizontal,
  Square,
  Undo2,
  Wand,
} from 'lucide-react';
import { Fragment, useState } from 'react';
import { Link, useNavigate } from 'react-router';
import { useAction } from '../api/queries';
import { useMay } from '../api/session';
import type { Flow, Group } from '../api/types';
import { Button, IconButton } from '../components/Button';
import { ConfirmButton } from '../components/ConfirmButton';
import { useShortcut, useUrl } from '../components/hooks';
import { revisionsMade, takeBack } from '../editing/changes';
import { NewGroupDialog } from '../editing/dialogs';
import { Palette } from '../editing/Palette';
import { nameOf, parentOf, trail } from '../flow/paths';
import { useEditable } from '../flow/useFlow';
import { useText } from '../i18n';
import { links } from '../shell/links';
import { useControl } from './control';
import { useArrange } from './positions';

interface Props {
  flow: Flow;
  group: Group;
}

export function Toolbar({ flow, group }: Props) {
  const { t } = useText();
  const url = useUrl();
  const navigate = useNavigate();
  const editable = useEditable();
  const { operate } = useMay();
  const control = useControl(group.path);
  const arrange = useArrange(flow, group.path);
  const panel = url.get('panel');
  const toggle = (name: string, open: boolean) =>
    void navigate(links.canvas(group.path, { panel: open ? undefined : name }));
  const sharing = panel === 'parameters' || panel === 'services';
  const scope = group.path || t.wholeFlow;
  useShortcut('y', () => toggle('yaml', panel === 'yaml'));
  useShortcut('u', () => void navigate(links.group(parentOf(group.path))));
  useShortcut('escape', () => void navigate(links.group(group.path), { replace: true }));

  return (
    <div className="toolbar">
      <nav className="row crumbs grow" aria-label={t.groups}>
        {['', ...trail(group.path)].map((path) => {
          const name = nameOf(path || flow.file);
          return path === group.path ? (
            <h1 key={path} className="clip">
              {name}
            </h1>
          ) : (
            <Fragment key={path}>
              <Link to={links.group(path)}>{name}</Link>
              <ChevronRight aria-hidden />
            </Fragment>
          );
        })}
      </nav>
      {editable && <EditTools flow={flow} group={group} />}
      {operate && (
        <>
          <IconButton icon={Wand} label={t.arrange} onClick={() => arrange.mutate()} />
          <hr />
          <IconButton icon={Play} label={t.startNamed(scope)} onClick={() => control.mutate('/start')} />
          <ConfirmButton
            iconOnly
            icon={Square}
            label={t.stopNamed(scope)}
            consequence={t.stopWarning}
            onConfirm={() => control.mutate('/stop')}
          />
          <hr />
        </>
      )}
      <Button
        tone="quiet"
        icon={SlidersHorizontal}
        aria-pressed={sharing}
        onClick={() => toggle('parameters', sharing)}
      >
        {t.parametersAndServices}
      </Button>
      <Button
        tone="quiet"
        icon={Braces}
        aria-pressed={panel === 'yaml'}
        onClick={() => toggle('yaml', panel === 'yaml')}
      >
        YAML
      </Button>
    </div>
  );
}

function EditTools({ flow, group }: Props) {
  const { t } = useText();
  const navigate = useNavigate();
  const after = useUrl().get('processor');
  const [adding, setAdding] = useState<'processor' | 'group'>();
  const made = revisionsMade.useValue();
  const back = useAction(takeBack);
  const step = (direction: 'undo' | 'redo') => () => {
    if (!back.isPending) back.mutate(direction);
  };
  const close = () => setAdding(undefined);
  useShortcut('a', () => setAdding('processor'));
  useShortcut('mod+z', step('undo'));
  useShortcut('mod+shift+z', step('redo'));
  return (
    <>
      <Button tone="primary" icon={Plus} onClick={() => setAdding('processor')}>
        {t.addProcessor}
      </Button>
      <IconButton icon={FolderPlus} label={t.addGroup} onClick={() => setAdding('group')} />
      <hr />
      <IconButton icon={Undo2} label={t.undo} disabled={made.undo.length === 0} onClick={step('undo')} />
      <IconButton icon={Redo2} label={t.redo} disabled={made.redo.length === 0} onClick={step('redo')} />
      {adding === 'processor' && (
        <Palette
          of="processors"
          onPick={(add) => void navigate(links.canvas(group.path, { add, after }))}
          onClose={close}
        />
      )}
      {adding === 'group' && (
        <NewGroupDialog
          flow={flow}
          parent={group}
          onAdded={(path) => void navigate(links.group(path))}
          onClose={close}
        />
      )}
    </>
  );
}
