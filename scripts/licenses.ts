import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Plugin } from 'rolldown';

const PACKAGE_FOLDER = /^.*[\\/]node_modules[\\/](@[^\\/]+[\\/])?[^\\/]+/;

function notice(folder: string): string {
  const { name, version, license, author } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  const file = readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry));
  if (!file && license !== 'MIT') throw new Error(`${name} ships no licence text.`);
  const text = file
    ? readFileSync(join(folder, file), 'utf8').trim()
    : readFileSync('LICENSE', 'utf8')
        .trim()
        .replace(/^Copyright.*/m, `Copyright (c) ${author}`);
  return `${name} ${version} (${license})\n\n${text}\n`;
}

/** Several bundles may share a folder, and so its list. */
const packagesByFolder = new Map<string, Set<string>>();

/** Writes the licence of each package in a bundle beside it. */
export function licenses(): Plugin {
  return {
    name: 'licenses',
    writeBundle({ dir, file }, bundle) {
      const modules = Object.values(bundle).flatMap((output) =>
        output.type === 'chunk' ? output.moduleIds : [],
      );
      const folder = dir ?? dirname(file!);
      const bundled = modules.flatMap((id) => PACKAGE_FOLDER.exec(id)?.[0] ?? []);
      const packages = new Set([...(packagesByFolder.get(folder) ?? []), ...bundled]);
      packagesByFolder.set(folder, packages);
      const notices = [...packages].sort().map(notice);
      writeFileSync(join(folder, 'THIRD-PARTY-LICENSES.txt'), notices.join(`\n${'-'.repeat(80)}\n\n`));
    },
  };
}
