import type { Type } from 'typescript/async';
import type { Shape } from './shape.js';

/** The way from a function down to the type at hand. */
export interface TypeRoute {
  parent?: TypeRoute;
  type?: Type;
  shape?: Shape;
  depth: number;
  /** One for each shape that was begun for this function. It resolves with the error, if there is one. */
  filling: Promise<unknown>[];
}

/** Runs `read` from the top of a route, and waits until each shape that it began is complete. */
export async function settled<Result>(read: (route: TypeRoute) => Promise<Result>): Promise<Result> {
  const filling: Promise<unknown>[] = [];
  const result = await read({ depth: 0, filling });
  for (const filled of filling) {
    const error = await filled;
    if (error) throw error;
  }
  return result;
}
