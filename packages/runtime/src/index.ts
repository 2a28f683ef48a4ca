export type { WebmcpCallEvent, WebmcpErrorEvent, WebmcpResultEvent } from './events.js';
export { register, type RegisterOptions, type ToolDefinition } from './register.js';
export { ToolError } from './tool-error.js';
export type { ToolContext, ToolResult } from './types.js';
