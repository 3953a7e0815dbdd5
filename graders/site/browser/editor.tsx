import { closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { javascript } from "@codemirror/lang-javascript";
import { python } from "@codemirror/lang-python";
import { bracketMatching, indentOnInput, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { type Diagnostic, lintGutter, setDiagnostics } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { Annotation } from "@codemirror/state";
import { EditorView, highlightActiveLine, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

export interface Mark extends Pick<Diagnostic, "message" | "actions"> {
  readonly line: number;
}

interface Props {
  readonly text: string;
  readonly isPython: boolean;
  readonly label: string;
  readonly marks: readonly Mark[];
  /** A new object moves the cursor there. */
  readonly goTo?: { readonly line: number; readonly takesFocus: boolean };
  onChange(text: string): void;
}

const fromOutside = Annotation.define<boolean>();

/** For one file. Give another file another `key`. */
export function Editor({ text, isPython, label, marks, goTo, onChange }: Props): JSX.Element {
  const parent = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(null);
  const lineAt = ({ state: { doc } }: EditorView, line: number) => doc.line(Math.max(1, Math.min(line, doc.lines)));

  useLayoutEffect(() => {
    // Ctrl+Enter is the page's, for grading.
    const keys = [...closeBracketsKeymap, ...defaultKeymap, ...historyKeymap, ...searchKeymap, indentWithTab];
    const extensions = [
      ...[lineNumbers(), lintGutter(), history(), highlightActiveLine(), bracketMatching(), closeBrackets()],
      ...[indentOnInput(), syntaxHighlighting(classHighlighter), EditorView.lineWrapping],
      isPython ? [python(), indentUnit.of("    ")] : javascript({ typescript: true }),
      keymap.of(keys.filter(({ key }) => key !== "Mod-Enter")),
      EditorView.contentAttributes.of({ "aria-label": label }),
      EditorView.updateListener.of(({ docChanged, transactions, state }) => {
        if (docChanged && !transactions.some((each) => each.annotation(fromOutside))) onChange(state.doc.toString());
      }),
    ];
    view.current = new EditorView({ doc: text, extensions, parent: parent.current ?? undefined });
    return () => view.current?.destroy();
  }, [label]);

  useLayoutEffect(() => {
    const doc = view.current?.state.doc;
    if (!doc || doc.toString() === text) return;
    view.current?.dispatch({ changes: { from: 0, to: doc.length, insert: text }, annotations: fromOutside.of(true) });
  }, [text]);

  useLayoutEffect(() => {
    const editor = view.current;
    if (!editor) return;
    const diagnostics = marks.map(({ line, ...mark }): Diagnostic => {
      const { from, to, text: code } = lineAt(editor, line);
      return { ...mark, from: from + Math.max(0, code.search(/\S/)), to, severity: "error" };
    });
    editor.dispatch(setDiagnostics(editor.state, diagnostics));
  }, [marks, label]);

  useLayoutEffect(() => {
    const editor = view.current;
    if (!editor || !goTo) return;
    const { from } = lineAt(editor, goTo.line);
    editor.dispatch({ selection: { anchor: from }, effects: EditorView.scrollIntoView(from, { y: "center" }) });
    if (goTo.takesFocus) editor.focus();
  }, [goTo]);

  return <div class="editor" ref={parent} />;
}
