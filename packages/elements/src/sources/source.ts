import type { Plan } from '../../../runtime/src/tool.js';
import type { HtmlCall } from '../outcome/html-call.js';

/** Prepares a call. Each kind of source has one, in a file of its own. */
export type Source = (call: HtmlCall) => Plan | Promise<Plan>;
