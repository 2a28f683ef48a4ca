import { FormCall } from '../form/form-call.js';
import type { Source } from '../outcome/html-call.js';

/** A form, which is filled in and submitted. */
export const form: Source = (call) => new FormCall(call, call.targets[0] as HTMLFormElement).plan(call.input);
