/** A file can't be parsed. */
export class ParseError extends SyntaxError {
  readonly path: string;
  readonly line: number;
  readonly character: string | undefined;

  constructor(message: string, path: string, line: number, restOfLine: string) {
    super(message);
    this.path = path;
    this.line = line;
    this.character = [...restOfLine][0];
  }
}
