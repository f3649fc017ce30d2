import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { Download } from 'lucide-react';
import { useState } from 'react';
import type { Schemas } from '../api/types';
import { Choice } from '../components/Choice';
import { Loaded } from '../components/Loaded';
import { Notice } from '../components/Notice';
import { Pager, usePages } from '../components/Pager';
import { Table } from '../components/Table';
import { useText } from '../i18n';
import { hexDump } from './hex';

type Page = Schemas['ContentPage'];

const FORMS = ['text', 'table', 'bytes'] as const;
const FORMATS = ['csv', 'json', 'avro', 'parquet'] as const;
const PAGE_SIZES = { text: 32_768, bytes: 4096, table: 100 };

export interface Paging {
  as: (typeof FORMS)[number];
  format?: (typeof FORMATS)[number];
  offset: number;
  limit: number;
}

interface Props {
  /** Where the whole can be downloaded. It also tells one content from another. */
  download: string;
  load: (paging: Paging) => Promise<Page>;
}

function usePage({ download, load }: Props, as: Paging['as'], format?: Paging['format'], offset = 0) {
  return useQuery({
    queryKey: ['content', download, as, format, offset],
    queryFn: () => load({ as, format, offset, limit: PAGE_SIZES[as] }),
    placeholderData: keepPreviousData,
    staleTime: Infinity,
    gcTime: 10_000,
    meta: { fixed: true },
  });
}

/** A FlowFile's content, one page at a time. */
export function Content(props: Props) {
  const { t } = useText();
  const first = usePage(props, 'text');
  const [chosenForm, setForm] = useState<Paging['as']>();
  const [chosenFormat, setFormat] = useState<Paging['format']>();
  return (
    <Loaded query={first}>
      {(start) => {
        const form = chosenForm ?? (start.format === 'avro' || start.format === 'parquet' ? 'table' : 'text');
        const format = form === 'table' ? (chosenFormat ?? start.format ?? 'csv') : undefined;
        return (
          <div className="content stack">
            <div className="row wrap">
              <Choice
                label={t.showAs}
                options={FORMS}
                names={(name) => t.forms[name]}
                value={form}
                onChange={setForm}
              />
              {format && (
                <Choice
                  label={t.format}
                  options={FORMATS}
                  names={(name) => t.formats[name]}
                  value={format}
                  onChange={setFormat}
                />
              )}
              <span className="grow" />
              <a
                className="button quiet icon"
                href={props.download}
                download
                aria-label={t.download}
                title={t.download}
              >
                <Download aria-hidden />
              </a>
            </div>
            <Pages key={`${form} ${format ?? ''}`} {...props} form={form} format={format} />
          </div>
        );
      }}
    </Loaded>
  );
}

function Pages({ form, format, ...source }: Props & { form: Paging['as']; format: Paging['format'] }) {
  const { t, f } = useText();
  const pages = usePages<number>();
  const query = usePage(source, form, format, pages.start);
  return (
    <Loaded query={query}>
      {({ table, text, bytes, offset, next, size }) => (
        <>
          {table ? <Records table={table} /> : <TextBlock text={text ?? hexDump(bytes ?? '', offset)} />}
          <Pager pages={pages} next={next}>
            {table
              ? t.rowsShown(f.count(offset + 1), f.count(offset + table.rows.length))
              : t.bytesShown(f.count(offset), f.count(next ?? size), f.count(size))}
          </Pager>
        </>
      )}
    </Loaded>
  );
}

export function TextBlock({ text }: { text: string }) {
  const { t } = useText();
  return (
    <pre className="text-block" role="group" aria-label={t.content} tabIndex={0}>
      {text || <span className="muted">{t.emptyContent}</span>}
    </pre>
  );
}

function Records({ table: { columns, rows, problem } }: { table: Schemas['ContentTable'] }) {
  const { t } = useText();
  return (
    <>
      <Table
        label={t.content}
        rows={rows}
        rowKey={(_, index) => index}
        columns={columns.map(({ name }, index) => ({
          id: String(index),
          title: name,
          cell: ({ values, problem }: Schemas['TableRow']) =>
            problem ? (
              index === 0 && <span className="bad">{problem}</span>
            ) : (
              <span className={values[index] == null ? 'muted' : 'clip'} title={values[index] ?? undefined}>
                {values[index] ?? 'null'}
              </span>
            ),
        }))}
      />
      {problem && <Notice tone="warning">{problem}</Notice>}
    </>
  );
}
