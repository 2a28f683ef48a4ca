// What a tool with `result-from` or `error-from` loads on top of its source.
export { formRequest } from '../form/form-request.js';
export { sendInBackground } from './background.js';
export { watchUpdate } from './page-update.js';
