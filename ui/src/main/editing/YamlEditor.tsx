import { defaultKeymap, history, historyKeymap } from '@codemirror/commands';
import { yaml } from '@codemirror/lang-yaml';
import { HighlightStyle, syntaxHighlighting } from '@codemirror/language';
import { setDiagnostics } from '@codemirror/lint';
import { Annotation, EditorState, Transaction } from '@codemirror/state';
import { EditorView, keymap, lineNumbers } from '@codemirror/view';
import { tags } from '@lezer/highlight';
import { useEffect, useEffectEvent, useRef } from 'react';
import type { Problem } from '../api/types';
import { PROBLEM_TONES } from '../forms/Problems';

interface Props {
  label: string;
  text: string;
  /** The line that is at the top when it opens. */
  firstLine: number;
  readOnly: boolean;
  problems: Problem[];
  onChange: (text: string) => void;
}

const fromOutside = Annotation.define<true>();
const extensions = [
  lineNumbers(),
  history(),
  keymap.of([...defaultKeymap, ...historyKeymap]),
  yaml(),
  EditorView.lineWrapping,
  syntaxHighlighting(
    HighlightStyle.define([
      { tag: tags.propertyName, color: 'var(--accent)' },
      { tag: tags.string, color: 'var(--good)' },
      { tag: [tags.comment, tags.punctuation], color: 'var(--muted)' },
    ]),
  ),
  EditorView.theme({
    '&': { height: '100%', fontSize: '12px' },
    '&.cm-focused': { outline: 'none' },
    '.cm-scroller': { fontFamily: 'var(--mono)', lineHeight: '1.6' },
    // The rest of a wrapped line hangs, so that it does not pass for a key at the top level.
    '.cm-line': { paddingLeft: 'calc(6px + 12ch)', textIndent: '-12ch' },
    '.cm-content': { caretColor: 'var(--text)' },
    '.cm-gutters': { background: 'var(--surface)', color: 'var(--muted)', border: 'none', paddingLeft: '6px' },
    '.cm-tooltip': { background: 'var(--raised)', border: '1px solid var(--edge)' },
  }),
];

export function YamlEditor({ label, text, firstLine, readOnly, problems, onChange }: Props) {
  const host = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(null);
  const changed = useEffectEvent(onChange);
  const start = useEffectEvent(() => {
    const top = text.split('\n', firstLine - 1).reduce((offset, line) => offset + line.length + 1, 0);
    return { doc: text, scrollTo: EditorView.scrollIntoView(Math.min(top, text.length), { y: 'start' }) };
  });

  useEffect(() => {
    const editor = new EditorView({
      parent: host.current ?? undefined,
      ...start(),
      extensions: [
        extensions,
        EditorState.readOnly.of(readOnly),
        EditorView.contentAttributes.of({ 'aria-label': label, tabindex: '0' }),
        EditorView.updateListener.of((update) => {
          if (update.docChanged && !update.transactions.some((one) => one.annotation(fromOutside))) {
            changed(update.state.doc.toString());
          }
        }),
      ],
    });
    view.current = editor;
    return () => editor.destroy();
  }, [label, readOnly]);

  useEffect(() => {
    const editor = view.current;
    if (editor && editor.state.doc.toString() !== text) {
      editor.dispatch({
        changes: { from: 0, to: editor.state.doc.length, insert: text },
        annotations: [fromOutside.of(true), Transaction.addToHistory.of(false)],
      });
    }
  }, [text]);

  useEffect(() => {
    const editor = view.current;
    if (!editor) return;
    const { doc } = editor.state;
    const marks = problems
      .filter(({ line }) => line >= 1 && line <= doc.lines)
      .map(({ line, column, severity, message }) => {
        const { from, to } = doc.line(line);
        return { from: Math.min(from + Math.max(column - 1, 0), to), to, severity: PROBLEM_TONES[severity], message };
      });
    editor.dispatch(setDiagnostics(editor.state, marks));
  }, [problems]);

  return <div className="editor" ref={host} />;
}
