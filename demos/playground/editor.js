import { javascript } from '@codemirror/lang-javascript';
import { setDiagnostics } from '@codemirror/lint';
import { Prec } from '@codemirror/state';
import { EditorView, keymap } from '@codemirror/view';
import { basicSetup } from 'codemirror';

function diagnostic(state, { line, column, message, hint }) {
  const { from: start, to: end } = state.doc.line(Math.min(line, state.doc.lines));
  const from = Math.min(start + column - 1, end);
  const to = state.wordAt(from)?.to ?? Math.min(from + 1, end);
  return { from, to, severity: 'error', message: [message.split('\n')[0], hint].filter(Boolean).join('\n') };
}

export function createEditor(parent, { onChange, onRun }) {
  const view = new EditorView({
    parent,
    extensions: [
      basicSetup,
      javascript(),
      EditorView.lineWrapping,
      Prec.high(keymap.of([{ key: 'Mod-Enter', run: () => (onRun(), true) }])),
      EditorView.updateListener.of(({ docChanged }) => docChanged && onChange()),
      EditorView.contentAttributes.of({ 'aria-label': 'Kernel source' }),
    ],
  });
  return {
    get source() {
      return view.state.doc.toString();
    },
    set source(insert) {
      view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert } });
    },
    /** Underlines the place of `error`, if it has one, and nothing else. */
    underline(error) {
      view.dispatch(setDiagnostics(view.state, error?.line ? [diagnostic(view.state, error)] : []));
    },
  };
}
