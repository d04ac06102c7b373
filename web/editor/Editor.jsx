import {
  useEffect,
  useEffectEvent,
  useImperativeHandle,
  useLayoutEffect,
  useRef,
  useState,
} from 'react';
import { useOnScreen } from '../shared/hooks.js';
import { loadScript } from './load-script.js';
import './code.css';
import './editor.css';

/** @typedef {typeof import('./codemirror.js')} Library */
/** @typedef {{ goToLine(line: number): void }} EditorHandle */

/** @param {string} code @param {number} line */
const endOfLine = (code, line) => code.split('\n', line).join('\n').length;

/** CodeMirror, once `wanted` has been true and the script has come. @param {boolean} wanted */
function useLibrary(wanted) {
  const [library, setLibrary] = useState(/** @type {Library | undefined} */ (undefined));
  useEffect(() => {
    // After a failure the text area stays, and the next scroll into view tries again.
    if (wanted) loadScript('editor').then(setLibrary, () => {});
  }, [wanted]);
  return library;
}

/**
 * A text area that becomes a code editor of the same size when it first comes into view.
 * @param {object} props
 * @param {string} props.label A new label starts a new history of edits.
 * @param {string} props.code
 * @param {import('../sandbox/types.js').Problem} [props.problem] Its line is marked.
 * @param {(code: string) => void} props.onChange
 * @param {() => void} props.onRun For Ctrl+Enter.
 * @param {import('react').Ref<EditorHandle>} props.ref
 */
export function Editor({ label, code, problem, onChange, onRun, ref }) {
  const box = useRef(/** @type {HTMLDivElement | null} */ (null));
  const textArea = useRef(/** @type {HTMLTextAreaElement | null} */ (null));
  const editor = useRef(/** @type {ReturnType<Library['createEditor']> | null} */ (null));
  const library = useLibrary(useOnScreen(box));

  const changed = useEffectEvent(onChange);
  const run = useEffectEvent(onRun);
  const currentCode = useEffectEvent(() => code);

  useLayoutEffect(() => {
    const [parent, area] = [box.current, textArea.current];
    if (!library || !parent || !area) return;
    const options = { code: currentCode(), label, onChange: changed, onRun: run };
    const created = library.createEditor(parent, options);
    editor.current = created;
    if (document.activeElement === area) created.focusAt(area.selectionEnd);
    area.hidden = true;
    return created.destroy;
  }, [library, label]);

  useLayoutEffect(() => editor.current?.setCode(code), [code]);
  useLayoutEffect(() => editor.current?.markLine(problem?.line), [problem]);

  useImperativeHandle(ref, () => ({
    goToLine(line) {
      const position = endOfLine(code, line);
      if (editor.current) return editor.current.focusAt(position);
      textArea.current?.focus();
      textArea.current?.setSelectionRange(position, position);
    },
  }));

  return (
    <div ref={box} className="editor">
      <textarea
        ref={textArea}
        aria-label={label}
        value={code}
        rows={code.split('\n').length}
        spellCheck={false}
        autoCapitalize="off"
        autoComplete="off"
        onChange={(event) => onChange(event.target.value)}
        onKeyDown={({ key, ctrlKey, metaKey }) =>
          key === 'Enter' && (ctrlKey || metaKey) && onRun()
        }
      />
    </div>
  );
}
