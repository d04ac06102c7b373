// The entry of editor.js, which the page loads when an editor first comes into view.
import { defaultKeymap, history, historyKeymap, isolateHistory } from '@codemirror/commands';
import { javascriptLanguage } from '@codemirror/lang-javascript';
import { bracketMatching, indentOnInput, syntaxHighlighting } from '@codemirror/language';
import { Prec, StateEffect, StateField } from '@codemirror/state';
import { Decoration, EditorView, keymap, lineNumbers } from '@codemirror/view';
import { classHighlighter } from '@lezer/highlight';

/** Marks code that the page put in. Reporting it back could overwrite another tab's newer edit. */
const GIVEN = 'given';

/** @type {import('@codemirror/state').StateEffectType<number | undefined>} */
const markLine = StateEffect.define();
const faulty = Decoration.line({ class: 'faulty-line' });

/** The line of the last error. An edit clears it, since the lines may have moved. */
const faultyLine = StateField.define({
  create: () => Decoration.none,
  update(marks, { effects, docChanged, newDoc }) {
    const effect = effects.find((each) => each.is(markLine));
    if (!effect) return docChanged ? Decoration.none : marks;
    const line = effect.value ?? 0;
    const exists = Number.isInteger(line) && line >= 1 && line <= newDoc.lines;
    return exists ? Decoration.set(faulty.range(newDoc.line(line).from)) : Decoration.none;
  },
  provide: (field) => EditorView.decorations.from(field),
});

/**
 * Tab is left to the browser, so that the keyboard can always leave the editor.
 * @param {HTMLElement} parent
 * @param {{ code: string, label: string, onChange(code: string): void, onRun(): void }} options
 */
export function createEditor(parent, { code, label, onChange, onRun }) {
  function run() {
    onRun();
    return true;
  }
  const view = new EditorView({
    parent,
    doc: code,
    extensions: [
      lineNumbers(),
      EditorView.lineWrapping,
      history(),
      javascriptLanguage,
      indentOnInput(),
      bracketMatching(),
      syntaxHighlighting(classHighlighter),
      faultyLine,
      Prec.high(keymap.of(['Ctrl-Enter', 'Meta-Enter'].map((key) => ({ key, run })))),
      keymap.of([...defaultKeymap, ...historyKeymap]),
      EditorView.contentAttributes.of({ 'aria-label': label, tabindex: '0' }),
      EditorView.updateListener.of(({ docChanged, state, transactions }) => {
        const given = transactions.some((each) => each.isUserEvent(GIVEN));
        if (docChanged && !given) onChange(state.doc.toString());
      }),
    ],
  });

  return {
    /** Undo brings the old code back. @param {string} insert */
    setCode(insert) {
      if (insert === view.state.doc.toString()) return;
      const changes = { from: 0, to: view.state.doc.length, insert };
      view.dispatch({ changes, userEvent: GIVEN, annotations: isolateHistory.of('full') });
    },
    /** @param {number | undefined} line */
    markLine: (line) => view.dispatch({ effects: markLine.of(line) }),
    /** @param {number} position */
    focusAt(position) {
      const anchor = Math.min(position, view.state.doc.length);
      view.dispatch({ selection: { anchor }, scrollIntoView: true });
      view.focus();
    },
    destroy: () => view.destroy(),
  };
}
