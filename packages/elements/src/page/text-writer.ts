/** Lays text out in lines, collapsing white space as a browser does. */
export class TextWriter {
  text = '';
  /** The depth of open table cells, headings and links. Inside any of them, a line break becomes a space. */
  inline = 0;
  #gap = '';
  #marker = '';
  #isAtLineStart = true;

  /** Ends the line before whatever is written next. */
  break(): void {
    if (this.inline) this.space();
    else this.#gap = '\n';
  }

  space(): void {
    this.#gap ||= ' ';
  }

  /** Runs `write`, and puts `open` and `close` around its output, unless it wrote nothing. */
  enclose(open: string, close: string, write: () => void): void {
    const [marker, { length }] = [this.#marker, this.text];
    this.#marker += open;
    write();
    if (this.text.length === length) this.#marker = marker;
    else if (close) [this.text, this.#isAtLineStart] = [this.text + close, false];
  }

  words(text: string): void {
    const collapsed = text.replace(/\s+/g, ' ');
    if (collapsed.startsWith(' ')) this.space();
    this.verbatim(collapsed.trim());
    if (collapsed.endsWith(' ')) this.space();
  }

  verbatim(text: string): void {
    if (!text) return;
    this.text += (this.#isAtLineStart ? '' : this.#gap) + this.#marker + text;
    this.#isAtLineStart = text.endsWith('\n');
    this.#gap = this.#marker = '';
  }
}
