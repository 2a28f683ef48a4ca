import type { MarkupElement } from './dom.js';

export type FaultCode =
  | 'selector'
  | 'json'
  | 'schema'
  | 'param-name'
  | 'param-type'
  | 'param-value'
  | 'origin'
  | 'method'
  | 'placeholder'
  | 'several'
  | 'key'
  | 'target'
  | 'timeout'
  | 'autosubmit'
  | 'use'
  | 'use-schema'
  | 'flag'
  | 'split'
  | 'no-target'
  | 'paths'
  | 'search'
  | 'unknown'
  | 'idle'
  | 'no-field'
  | 'secret-field';

/** A mistake in a tool's markup. Its message is in `explain-fault.ts`, which a page loads only when it needs one. */
export class MarkupFault {
  readonly code: FaultCode;
  readonly element: MarkupElement;
  readonly detail: string;

  constructor(code: FaultCode, element: MarkupElement, detail = '') {
    this.code = code;
    this.element = element;
    this.detail = detail;
  }
}
