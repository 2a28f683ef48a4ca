import { FormCall } from '../form/form-call.js';
import { loadReaders } from '../outcome/activation.js';
import type { Source } from './source.js';

/** A form, which is filled in and submitted. */
export const prepare: Source = async (request) =>
  new FormCall(request, request.targets[0] as HTMLFormElement, await loadReaders(request)).plan(
    request.input,
  );
