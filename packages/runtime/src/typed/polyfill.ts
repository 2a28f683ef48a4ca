// Generated code has no folder from which to resolve a package, so it imports the polyfill through this file.
export { installWebMCP } from '@w3c/webmcp-polyfill';
