// Generated code has no folder to resolve a package from, so it comes here for the polyfill.
export { installWebMCP } from '@w3c/webmcp-polyfill';
