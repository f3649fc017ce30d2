import { Pencil, Trash2 } from 'lucide-react';
import { useState } from 'react';
import { useAction } from '../api/queries';
import type { Flow } from '../api/types';
import { IconButton } from '../components/Button';
import { useEditable } from '../flow/useFlow';
import { useText } from '../i18n';
import { saveEdits } from './changes';
import { RenameDialog } from './dialogs';

interface Props {
  flow: Flow;
  at: string[];
  onRenamed?: (name: string) => void;
  onRemoved: () => void;
}

/** Renames or removes a processor, service or group. Removing does not ask, as it can be undone and loses no data. */
export function PartTools({ flow, at, onRenamed, onRemoved }: Props) {
  const { t } = useText();
  const [renaming, setRenaming] = useState(false);
  const name = at.at(-1) ?? '';
  const remove = useAction(async () => {
    if (!(await saveEdits(flow.revision, [{ op: 'remove', at }]))) return undefined;
    onRemoved();
    return t.removed(name);
  });
  if (!useEditable()) return null;
  return (
    <>
      {onRenamed && <IconButton icon={Pencil} label={t.rename} onClick={() => setRenaming(true)} />}
      <IconButton
        icon={Trash2}
        label={t.removeNamed(name)}
        disabled={remove.isPending}
        onClick={() => remove.mutate()}
      />
      {renaming && onRenamed && (
        <RenameDialog flow={flow} at={at} onRenamed={onRenamed} onClose={() => setRenaming(false)} />
      )}
    </>
  );
}
