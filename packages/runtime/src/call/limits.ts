import { ToolError } from '../tool-error.js';

export const MAX_BYTES: number = 1024 * 1024;
const MAX_DEPTH = 64;
export const MAX_WAITING = 100;

export function isTooLarge(json: string): boolean {
  // A UTF-16 unit is one to three bytes, so most text needs no encoding to tell.
  return (
    json.length > MAX_BYTES ||
    (json.length * 3 > MAX_BYTES && new TextEncoder().encode(json).length > MAX_BYTES)
  );
}

function isDeeperThan(value: unknown, levels: number): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return levels === 0 || Object.values(value).some((child) => isDeeperThan(child, levels - 1));
}

/**
 * Copies the input as JSON, so that the caller cannot change it after it was checked or shown. Throws if it is too
 * large.
 */
export function copyWithinLimits(input: unknown): unknown {
  const refuse = (limit: string): never => {
    throw new ToolError(`The input is ${limit}. Nothing ran. Send less.`, { code: 'too_large' });
  };
  if (isDeeperThan(input, MAX_DEPTH)) refuse(`nested more than ${MAX_DEPTH} levels deep`);
  const json = JSON.stringify(input ?? {});
  if (isTooLarge(json)) refuse('larger than 1 MB');
  return JSON.parse(json);
}
