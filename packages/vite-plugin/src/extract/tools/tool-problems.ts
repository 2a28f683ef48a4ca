import type { Node } from 'typescript/ast';
import { placeOfNode } from '../comments/docs-of.js';
import { toolName } from '../comments/tool-tags.js';
import { placeAt } from '../compiler/source.js';
import type { Place, Problem } from '../contract.js';
import type { SchemaFault } from '../schema/builder.js';
import type { ToolCandidate } from './find-functions.js';

/** Collects the problems of one tool. It starts each message with the tool's name, and chooses where it points. */
export class ToolProblems {
  readonly list: Problem[] = [];
  readonly name: string;
  readonly place: Place;
  /** The advice that ends a message, for an author who did not want this function to be a tool. */
  readonly optOut: string;
  readonly #candidate: ToolCandidate;
  readonly #showPlace: (place: Place) => string;

  constructor(candidate: ToolCandidate, showPlace: (place: Place) => string) {
    this.#candidate = candidate;
    this.#showPlace = showPlace;
    this.name = toolName(candidate.comment, candidate.name);
    this.place = placeAt(candidate.node.getSourceFile(), candidate.offset);
    this.optOut = candidate.tagged ? 'remove @tool' : 'mark the function @internal';
  }

  /** Adds an error at a place, or at an offset in the tool's own file. */
  error(at: Place | number, text: string): void {
    const place = typeof at === 'number' ? placeAt(this.#candidate.node.getSourceFile(), at) : at;
    this.list.push({ ...place, severity: 'error', message: `${this.name || 'default export'}: ${text}` });
  }

  errorAtTag(tagName: string, text: string): void {
    const tag = this.#candidate.comment?.tags.find(({ name }) => name === tagName);
    this.error(tag?.offset ?? this.place, text);
  }

  warn(place: Place, text: string): void {
    this.list.push({ ...place, severity: 'warning', message: `${this.name}: ${text}` });
  }

  inputFault(fault: SchemaFault, soleParameter: Node | undefined): void {
    const parameter = soleParameter && placeOfNode(soleParameter);
    this.#schemaFault(
      fault,
      `parameter "${fault.path}"`,
      parameter?.file === this.place.file ? parameter : this.place,
    );
  }

  resultFault(fault: SchemaFault): void {
    this.#schemaFault(fault, fault.path === 'result' ? 'the result' : `"${fault.path}"`, this.place);
  }

  #schemaFault(fault: SchemaFault, subject: string, fallback: Place): void {
    if ('keyword' in fault) {
      const { doc, tag } = fault.keyword;
      return this.error(placeAt(doc.file, tag.offset), `${subject} ${fault.text}`);
    }
    // The error points at the tool, because a type that is declared elsewhere may be fine for its other uses.
    const places = fault.declarations.map(placeOfNode);
    const at =
      places.findLast(({ file, line }) => file === this.place.file && line >= this.place.line) ?? fallback;
    const innermost = places.at(-1);
    const declared = innermost && innermost !== at ? ` (declared at ${this.#showPlace(innermost)})` : '';
    this.error(at, `${subject}${declared} is ${fault.shape.what}. ${fault.shape.fix}, or ${this.optOut}.`);
  }
}
