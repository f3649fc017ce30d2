import { useMutation, useQuery } from '@tanstack/react-query';
import { Fragment, useState } from 'react';
import { answer, api } from '../api/client';
import { refresh } from '../api/queries';
import { Button } from '../components/Button';
import { Doc } from '../components/Doc';
import { SelectField, TextField } from '../components/Field';
import { Loaded } from '../components/Loaded';
import { Notice } from '../components/Notice';
import { toast } from '../components/toasts';
import { useDraft } from '../editing/drafts';
import { useText } from '../i18n';

const sectionOf = (key: string) => key.slice(0, Math.max(key.indexOf('.'), 0));

/** The node's settings whose keys start with the prefix. An empty field means the default. */
export function NodeSettings({ prefix }: { prefix: string }) {
  const { t } = useText();
  const query = useQuery({ queryKey: ['settings'], queryFn: () => answer(api.GET('/settings')) });
  const [typed, setTyped] = useDraft<Record<string, string>>(`settings ${prefix}`);
  const [notes, setNotes] = useState<string[]>([]);
  const save = useMutation({
    mutationFn: () => {
      const changes = Object.fromEntries(Object.entries(typed ?? {}).map(([key, text]) => [key, text || null]));
      return answer(api.PATCH('/settings', { body: { changes } }));
    },
    onSuccess: async (outcome) => {
      await refresh();
      setTyped(undefined);
      setNotes(outcome.notes);
      toast('good', t.saved);
    },
  });

  return (
    <Loaded query={query}>
      {({ settings }) => (
        <form
          className="stack"
          onSubmit={(event) => {
            event.preventDefault();
            save.mutate();
          }}
        >
          <div className="settings">
            {settings
              .filter(({ key }) => key.startsWith(prefix))
              .map(({ key, doc, choices, value, defaultValue, secret, atStart, pending }, index, all) => {
                const field = {
                  label: key.slice(prefix.length),
                  value: typed?.[key] ?? value ?? '',
                  onChange: (text: string) => setTyped({ ...typed, [key]: text }),
                };
                return (
                  <Fragment key={key}>
                    {index > 0 && sectionOf(key) !== sectionOf(all[index - 1]?.key ?? '') && <h2>{sectionOf(key)}</h2>}
                    <div className="field">
                      {choices.length > 0 ? (
                        <SelectField
                          {...field}
                          options={['', ...choices]}
                          names={(one) => one || t.byDefault(defaultValue)}
                        />
                      ) : (
                        <TextField {...field} type={secret ? 'password' : 'text'} placeholder={defaultValue ?? ''} />
                      )}
                      <p className="hint">
                        <Doc text={doc} /> {atStart && <b>{pending ? t.waitsForRestart : t.needsRestart}</b>}
                      </p>
                    </div>
                  </Fragment>
                );
              })}
          </div>
          {notes.length > 0 && <Notice tone="info">{notes.join('\n')}</Notice>}
          {typed && (
            <div className="stack pinned">
              {save.error && <Notice tone="error">{save.error.message}</Notice>}
              <div className="row">
                <Button type="submit" tone="primary" disabled={save.isPending}>
                  {t.save}
                </Button>
                <Button
                  onClick={() => {
                    setTyped(undefined);
                    save.reset();
                  }}
                >
                  {t.discard}
                </Button>
              </div>
            </div>
          )}
        </form>
      )}
    </Loaded>
  );
}
