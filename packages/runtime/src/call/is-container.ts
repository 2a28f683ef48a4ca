/** Whether a value is an object or an array. */
export const isContainer = (value: unknown): value is object => typeof value === 'object' && value !== null;
