import { posix, relative, sep } from 'node:path';

export const slashed = (path: string): string => path.replaceAll(sep, posix.sep);

export const fromRoot = (file: string, root: string): string => slashed(relative(root, file));
