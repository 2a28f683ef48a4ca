import { FormCall } from '../form/form-call.js';
import type { Source } from '../outcome/html-call.js';

/** Runs a tool by filling in and submitting its form. */
export const form: Source = (call) => new FormCall(call, call.targets[0] as HTMLFormElement).plan(call.input);
