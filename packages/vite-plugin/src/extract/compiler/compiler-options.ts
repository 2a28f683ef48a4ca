import { posix } from 'node:path';
import {
  type CompilerOptions,
  JsxEmit,
  ModuleKind,
  ModuleResolutionKind,
  type RawCompilerOptions,
  ScriptTarget,
} from 'typescript/async';
import type { ExtractorOptions } from '../contract.js';
import { withForwardSlashes } from '../../../../site/src/paths.js';

/**
 * Returns the options that the checker runs with. It keeps only those of the project's options that decide
 * where types are found, so a tsconfig for any TypeScript version works. `strict` is always on, or the
 * checker would drop `null` from every type. The DOM library is always loaded, or an interface would lose
 * what it inherits from it.
 */
export function compilerOptionsFor(
  own: CompilerOptions,
  { root, aliases }: ExtractorOptions,
): RawCompilerOptions {
  const { rootDirs, types, typeRoots, customConditions, moduleSuffixes, jsxImportSource } = own;
  return {
    rootDirs,
    types,
    typeRoots,
    customConditions,
    moduleSuffixes,
    jsxImportSource,
    configFilePath: own.configFilePath,
    moduleDetection: own.moduleDetection,
    noUncheckedIndexedAccess: own.noUncheckedIndexedAccess,
    paths: pathsFor(own, withForwardSlashes(root), aliases),
    lib: ['lib.esnext.d.ts', 'lib.dom.d.ts', ...(own.lib ?? []).filter((name) => name.includes('webworker'))],
    strict: true,
    target: ScriptTarget.ESNext,
    module: ModuleKind.Preserve,
    moduleResolution: ModuleResolutionKind.Bundler,
    jsx: JsxEmit.Preserve,
    allowJs: true,
    allowImportingTsExtensions: true,
    allowArbitraryExtensions: true,
    resolveJsonModule: true,
    skipLibCheck: true,
    noEmit: true,
  };
}

function pathsFor(
  own: CompilerOptions,
  root: string,
  aliases: Record<string, string>,
): Record<string, string[]> {
  const { baseUrl, pathsBasePath } = own as { baseUrl?: string; pathsBasePath?: string };
  const paths: Record<string, string[]> = {};
  const add = (pattern: string, ...targets: string[]): void => void (paths[pattern] ??= []).push(...targets);

  // Vite's aliases come first, because they decide which module runs.
  for (const [prefix, target] of Object.entries(aliases)) {
    add(prefix, target);
    add(`${prefix}/*`, `${target}/*`);
  }
  for (const [pattern, targets] of Object.entries(own.paths ?? {})) {
    const base = baseUrl ?? pathsBasePath ?? root;
    add(pattern, ...targets.map((target) => (/^(\w:)?\//.test(target) ? target : posix.join(base, target))));
  }
  // TypeScript 7 has no `baseUrl`, and only Vite reads `/src/x` as a path from the root.
  if (baseUrl) add('*', `${baseUrl}/*`);
  add('/*', `${root}/*`);
  return paths;
}
