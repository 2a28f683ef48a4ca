import type { OutputUnit } from '@cfworker/json-schema';
import type { JsonSchema } from '../../types.js';
import { expectation, preview } from './messages.js';

const FORMAT_EXAMPLES: Record<string, string> = {
  date: 'YYYY-MM-DD',
  uri: 'such as https://example.com/',
  time: 'HH:MM:SSZ',
  'date-time': 'YYYY-MM-DDTHH:MM:SSZ, with a time zone',
};

/** The validator's own message, unless one can say what is allowed. */
export function explainKeyword(
  { keywordLocation, error }: Pick<OutputUnit, 'keywordLocation' | 'error'>,
  node: JsonSchema,
  value: unknown,
): string {
  switch (keywordLocation) {
    case '#/type':
    case '#/enum':
    case '#/const':
      return `Expected ${expectation(node)}, but got ${preview(value)}.`;
    case '#/pattern':
      return `Expected text that matches ${String(node.pattern)}.`;
    case '#/format': {
      const example = FORMAT_EXAMPLES[node.format ?? ''];
      return `Expected a valid ${node.format}${example ? ` (${example})` : ''}, but got ${preview(value)}.`;
    }
    case '#/minimum':
      return `Expected at least ${String(node.minimum)}, but got ${preview(value)}.`;
    case '#/maximum':
      return `Expected at most ${String(node.maximum)}, but got ${preview(value)}.`;
    default:
      return error;
  }
}
