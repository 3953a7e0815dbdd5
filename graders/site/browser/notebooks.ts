// A notebook is edited as text with a "%%" line before each cell, as in VS Code, and is graded and saved as a notebook.

const MARKER = /^(?:#|\/\/) %%( \[markdown\])?\s*$/;

interface Cell {
  readonly cell_type: string;
  readonly source: string | readonly string[];
}

export const isNotebook = (name: string): boolean => /\.ipynb$/i.test(name);

/** It throws for what is no notebook. Outputs are left out. */
export function notebookAsText(json: string): { text: string; isPython: boolean } {
  const { cells, metadata } = JSON.parse(json);
  const isPython = !/script/i.test(metadata?.kernelspec?.language ?? metadata?.language_info?.name ?? "");
  const mark = isPython ? "#" : "//";
  const parts = (cells as Cell[]).map(({ cell_type, source }) => {
    const content = [source].flat().join("");
    return cell_type === "code"
      ? `${mark} %%\n${content}`
      : `${mark} %% [markdown]\n${content.replace(/^/gm, `${mark} `)}`;
  });
  return { text: `${parts.join("\n")}\n`, isPython };
}

/** Each cell, with the number of lines before its first. */
export function cellsIn(text: string): { isCode: boolean; before: number; lines: string[] }[] {
  const cells: ReturnType<typeof cellsIn> = [];
  for (const [index, line] of text.split("\n").entries()) {
    const marker = MARKER.exec(line);
    if (marker) cells.push({ isCode: !marker[1], before: index + 1, lines: [] });
    else if (cells.length === 0) cells.push({ isCode: true, before: 0, lines: [line] });
    else cells.at(-1)?.lines.push(line);
  }
  return cells;
}

export function textAsNotebook(text: string, language: string): string {
  const cells = cellsIn(text).map(({ isCode, lines }) =>
    isCode
      ? { cell_type: "code", metadata: {}, execution_count: null, outputs: [], source: lines.join("\n") }
      : { cell_type: "markdown", metadata: {}, source: lines.join("\n").replace(/^(#|\/\/) ?/gm, "") },
  );
  return JSON.stringify({ nbformat: 4, nbformat_minor: 4, metadata: { language_info: { name: language } }, cells });
}
