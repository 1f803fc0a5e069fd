import { javascript } from '@codemirror/lang-javascript';
import { syntaxHighlighting } from '@codemirror/language';
import { setDiagnostics } from '@codemirror/lint';
import { Prec } from '@codemirror/state';
import { EditorView, keymap } from '@codemirror/view';
import { classHighlighter } from '@lezer/highlight';
import { basicSetup } from 'codemirror';

/** `line` and `column` count from `offset`, where the function that they are about begins. */
function diagnostic(state, { line, column, message, hint }, offset) {
  const firstLine = state.doc.lineAt(Math.min(offset, state.doc.length));
  const { from: start, to: end } = state.doc.line(Math.min(firstLine.number + line - 1, state.doc.lines));
  const from = Math.min((line === 1 ? offset : start) + column - 1, end);
  const to = state.wordAt(from)?.to ?? Math.min(from + 1, end);
  return { from, to, severity: 'error', message: [message.split('\n')[0], hint].filter(Boolean).join('\n') };
}

/** An editor of JavaScript, with a `value` as an input has. */
export function createEditor(parent, label, onChange) {
  const view = new EditorView({
    parent,
    extensions: [
      basicSetup,
      javascript(),
      // The style sheet has the colours, for light pages and dark.
      syntaxHighlighting(classHighlighter),
      EditorView.lineWrapping,
      // The page runs the kernel on this key, so it must not insert a line too.
      Prec.high(keymap.of([{ key: 'Mod-Enter', run: () => true }])),
      EditorView.updateListener.of(({ transactions }) => {
        if (transactions.some((change) => change.docChanged && !change.isUserEvent('load'))) onChange();
      }),
      EditorView.contentAttributes.of({ 'aria-label': label }),
    ],
  });
  return {
    get value() {
      return view.state.doc.toString();
    },
    set value(insert) {
      view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert }, userEvent: 'load' });
    },
    /** Underlines the place of `error`, if it has one, and nothing else. */
    underline(error, offset = 0) {
      view.dispatch(setDiagnostics(view.state, error?.line ? [diagnostic(view.state, error, offset)] : []));
    },
  };
}
