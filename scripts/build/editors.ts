// Files that tell editors about the elements and the manifest, generated from the source.
import { readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import type { Attribute, CustomElement, Package } from 'custom-elements-manifest/schema.js';
import { globSync } from 'tinyglobby';

/** The analyzer's own types leave out what it exports. */
interface Analyzer {
  create(options: { modules: unknown[] }): Package;
  ts: {
    createSourceFile(name: string, text: string, target: number, parents: boolean, kind: number): unknown;
    ScriptTarget: { Latest: number };
    ScriptKind: { TS: number };
  };
}

const { create, ts } = (await import('@custom-elements-manifest/analyzer')) as unknown as Analyzer;

function write(name: string, value: unknown): void {
  writeFileSync(`dist/${name}`, `${JSON.stringify(value, null, 2)}\n`);
}

function analyseElements(): Package {
  const modules = globSync('packages/elements/src/**/*-element.ts')
    .sort()
    .map((file) => {
      const published = file.replace(/^packages/, 'dist').replace(/\.ts$/, '.js');
      return ts.createSourceFile(
        published,
        readFileSync(file, 'utf8'),
        ts.ScriptTarget.Latest,
        true,
        ts.ScriptKind.TS,
      );
    });
  return create({ modules });
}

const elementsOf = ({ modules }: Package): CustomElement[] =>
  modules
    .flatMap(({ declarations = [] }) => declarations as unknown as CustomElement[])
    .filter(({ tagName }) => tagName);

function htmlAttribute({ name, description, type }: Attribute): object {
  const values = type?.text.match(/(?<=(?:^|\| ?)')[^']+/g)?.map((value) => ({ name: value }));
  // VS Code's value set "v" is for an attribute that takes no value.
  return { name, description, values, valueSet: type?.text === 'boolean' ? 'v' : undefined };
}

function manifestSchema(): object {
  const require = createRequire(import.meta.resolve('ts-json-schema-generator'));
  const { createGenerator } =
    require('ts-json-schema-generator') as typeof import('ts-json-schema-generator');
  // The generator's own compiler, with the smallest library: its default takes seconds to read.
  const tsProgram = require('typescript').createProgram(['packages/site/src/manifest/manifest.ts'], {
    lib: ['lib.es5.d.ts'],
    types: [],
    strict: true,
  });
  return createGenerator({ tsProgram, topRef: false }).createSchema('Manifest');
}

const manifest = analyseElements();
for (const element of elementsOf(manifest)) {
  element.members = element.members?.filter(
    (member) => !member.static && (member.privacy ?? 'public') === 'public',
  );
}
write('custom-elements.json', manifest);
write('vscode.html-custom-data.json', {
  version: 1.1,
  tags: elementsOf(manifest).map(({ tagName, description, attributes = [] }) => ({
    name: tagName,
    description,
    attributes: attributes.map(htmlAttribute),
  })),
});
write('manifest.schema.json', manifestSchema());
