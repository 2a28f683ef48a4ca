// The validator is a chunk of its own: a valid call to a form does without it.
export { dereference, validate } from '@cfworker/json-schema';
