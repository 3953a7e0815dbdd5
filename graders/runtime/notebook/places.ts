import type { NotebookScript } from "./notebook.ts";

/** Rewrites the places in a frame from a notebook's script to its cells: `work.ipynb[3]`, line 2. */
export function inNotebookTerms(notebook: NotebookScript | undefined): <Frame>(frame: Frame) => Frame {
  if (!notebook) return (frame) => frame;
  const { file, runs } = notebook;
  return (frame) =>
    JSON.parse(JSON.stringify(frame), (_, value) => {
      const origin = value?.file === runs && notebook.origins[value.line - 1];
      return origin ? { ...value, file: `${file}[${origin.cell}]`, line: origin.line } : value;
    });
}
