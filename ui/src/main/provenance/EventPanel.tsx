import { useQuery } from '@tanstack/react-query';
import { GitFork, Repeat } from 'lucide-react';
import { useState } from 'react';
import { Link } from 'react-router';
import { addressOf, answer, api } from '../api/client';
import { useAction } from '../api/queries';
import type { Schemas } from '../api/types';
import { Choice } from '../components/Choice';
import { ConfirmButton } from '../components/ConfirmButton';
import { useUrl } from '../components/hooks';
import { Loaded } from '../components/Loaded';
import { Notice } from '../components/Notice';
import { Facts, Panel, Section } from '../components/Panel';
import { Content } from '../content/Content';
import { read, spell } from '../flow/tree';
import { useText } from '../i18n';
import { links } from '../shell/links';
import { EventType, type StoredEvent } from './events';

const SIDES = ['input', 'output'] as const;

export function EventPanel({ id, lineage, onClose }: { id: string; lineage?: boolean; onClose: () => void }) {
  const { t, f } = useText();
  const path = { params: { path: { id } } };
  const query = useQuery({ queryKey: ['event', id], queryFn: () => answer(api.GET('/provenance/events/{id}', path)) });
  const replay = useAction(async () => {
    const { copies } = await answer(api.POST('/provenance/events/{id}/replay', path));
    return t.replayed(copies.map(({ processor }) => processor).join(', '));
  });
  const event = query.data?.event;
  return (
    <Panel
      wide
      title={event?.processor ?? t.event}
      subtitle={
        event && (
          <>
            <EventType event={event} />
            <span className="clip">{f.time(event.time)}</span>
          </>
        )
      }
      onClose={onClose}
      tools={
        <div className="row">
          {lineage && event && (
            <Link className="button" to={links.lineage(event.flowFile, id)}>
              <GitFork aria-hidden />
              {t.lineage}
            </Link>
          )}
          <ConfirmButton
            icon={Repeat}
            label={t.replay}
            consequence={query.data?.replay ?? ''}
            disabled={!query.data?.replayable}
            onConfirm={() => replay.mutate()}
          />
        </div>
      }
    >
      <Loaded query={query}>
        {(details) => (
          <div className="panel-body stack">
            <Facts
              facts={[
                [
                  t.processor,
                  <Link key="link" to={links.processor(details.event.processor, 'settings')}>
                    {details.event.processor}
                  </Link>,
                ],
                [t.details, details.event.detail || undefined],
                [t.flowFileId, details.event.flowFile],
                [t.replay, !details.replayable && details.replay],
              ]}
            />
            <Sides {...details} />
            <Attributes {...details.event} />
          </div>
        )}
      </Loaded>
    </Panel>
  );
}

function Sides(details: Schemas['EventDetails']) {
  const { t } = useText();
  const url = useUrl();
  const { event, storedInput } = details;
  const [side, setSide] = useState(SIDES.findLast((one) => details[one].availability === 'available') ?? 'output');
  const { availability, note } = details[side];
  return (
    <Section
      title={t.content}
      tools={
        <Choice
          label={t.content}
          options={SIDES}
          names={(name) => (name === 'input' ? t.before : t.after)}
          value={side}
          onChange={setSide}
        />
      }
    >
      {availability === 'available' ? (
        <Content
          key={side}
          download={addressOf('/provenance/events/{id}/content', { side }).replace(
            '{id}',
            encodeURIComponent(event.id),
          )}
          load={(paging) =>
            answer(
              api.GET('/provenance/events/{id}/view', {
                params: { path: { id: event.id }, query: { side, ...paging } },
              }),
            )
          }
        />
      ) : (
        <Notice tone="info">
          <p>{note}</p>
          {storedInput && storedInput.id !== event.id && (
            <button type="button" className="link strong" onClick={() => url.change({ event: storedInput.id })}>
              {t.openStoredInput(storedInput.processor)}
            </button>
          )}
        </Notice>
      )}
    </Section>
  );
}

/** Those that the event changed come first, with the old value struck out. */
function Attributes({ before, after }: StoredEvent) {
  const { t } = useText();
  const rows = [...new Set([...Object.keys(before), ...Object.keys(after)])]
    .sort()
    .map((name) => ({ name, old: read(before, [name]), now: read(after, [name]) }))
    .sort((a, b) => Number(a.old === a.now) - Number(b.old === b.now));
  return (
    <Section title={t.attributes}>
      <Facts
        facts={rows.map(({ name, old, now }) => [
          name,
          old === now ? (
            spell(now)
          ) : (
            <>
              {old !== undefined && <del>{spell(old)}</del>} {now !== undefined && <ins>{spell(now)}</ins>}
            </>
          ),
        ])}
      />
    </Section>
  );
}
