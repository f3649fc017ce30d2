import { useNavigate } from 'react-router';
import { useStatus } from '../api/status';
import { Glyph } from '../canvas/Glyph';
import { Picker } from '../components/Picker';
import { settingsText } from '../flow/document';
import { useFlow } from '../flow/useFlow';
import { useText } from '../i18n';
import { links } from './links';

/** Finds processors by name, type or the value of a setting, and groups by name. */
export function Search({ onClose }: { onClose: () => void }) {
  const { t } = useText();
  const navigate = useNavigate();
  const flow = useFlow().data;
  const processors = useStatus((status) => status.processors) ?? [];
  const groups = useStatus((status) => status.groups) ?? [];
  const go = (link: string) => () => {
    onClose();
    void navigate(link);
  };
  const picks = [
    ...groups.map(({ path, processors }) => ({
      id: `group ${path}`,
      name: path,
      section: t.groups,
      detail: t.processorCount(processors),
      icon: <Glyph kind="group" />,
      pick: go(links.group(path)),
    })),
    ...processors.map(({ path, type, kind }) => ({
      id: `processor ${path}`,
      name: path,
      section: t.processors,
      detail: [type, ...(flow ? settingsText(flow, path) : [])].join(' · '),
      icon: <Glyph kind={kind} />,
      pick: go(links.processor(path)),
    })),
  ];
  return <Picker title={t.search} hint={t.searchHint} picks={picks} onClose={onClose} />;
}
