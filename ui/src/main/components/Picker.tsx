import { Command } from 'cmdk';
import { type ReactNode, useState } from 'react';
import { useText } from '../i18n';
import { Dialog } from './Dialog';
import { rank } from './rank';

export interface Pick {
  id: string;
  name: string;
  section: string;
  detail: string;
  icon?: ReactNode;
  pick: () => void;
}

interface Props {
  title: string;
  hint: string;
  picks: Pick[];
  empty?: string;
  onClose: () => void;
}

const MOST_SHOWN = 150;

/** A list to search by typing and to choose from with the arrow keys. */
export function Picker({ title, hint, picks, empty, onClose }: Props) {
  const { t } = useText();
  const [search, setSearch] = useState('');
  const found = rank(picks, search).slice(0, MOST_SHOWN);
  return (
    <Dialog title={title} onClose={onClose}>
      <Command className="picker" label={title} shouldFilter={false} loop>
        <Command.Input value={search} onValueChange={setSearch} placeholder={hint} />
        <Command.List label={title}>
          {[...new Set(found.map((pick) => pick.section))].map((section) => (
            <Command.Group key={section} heading={section}>
              {found
                .filter((pick) => pick.section === section)
                .map((pick) => (
                  <Command.Item key={pick.id} value={pick.id} onSelect={pick.pick}>
                    {pick.icon}
                    <div className="grow">
                      <div className="strong clip">{pick.name}</div>
                      <div className="muted clip">{pick.detail.replaceAll('`', '')}</div>
                    </div>
                  </Command.Item>
                ))}
            </Command.Group>
          ))}
        </Command.List>
        {found.length === 0 && <p className="table-note">{empty ?? t.noMatch}</p>}
      </Command>
    </Dialog>
  );
}
