import type { Type } from 'typescript/async';
import type { Shape } from './shape.js';

/**
 * The chain of types from a function down to the type that is being read. It limits depth and reveals
 * recursion.
 */
export interface TypeRoute {
  parent?: TypeRoute;
  type?: Type;
  shape?: Shape;
  depth: number;
  /**
   * One promise for each shape that was begun for this function. If filling fails, it resolves with the
   * error.
   */
  filling: Promise<unknown>[];
}

/** Runs `read` on a new route, and waits until every shape that it began has been filled in. */
export async function readCompletely<Result>(read: (route: TypeRoute) => Promise<Result>): Promise<Result> {
  const filling: Promise<unknown>[] = [];
  const result = await read({ depth: 0, filling });
  for (const filled of filling) {
    const error = await filled;
    if (error) throw error;
  }
  return result;
}
