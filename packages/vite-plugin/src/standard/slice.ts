// A schema's file often does more as it loads, such as reading the page, which must not run in the build.
import type { Rollup } from 'vite';

type Program = ReturnType<Rollup.PluginContext['parse']>;
type Statement = Program['body'][number];

/**
 * The statements of a module that its export `exportName` needs. Unless `withCallbacks`, that leaves out what only
 * a callback uses, as a refinement does not run while its schema is described.
 */
export function slice(code: string, program: Program, exportName: string, withCallbacks: boolean): string {
  const declarers = new Map(
    program.body.flatMap((node) => namesDeclaredBy(node).map((name) => [name, node] as const)),
  );
  const kept = new Set<Statement | undefined>([declarers.get(`export ${exportName}`)]);
  for (const statement of kept) {
    const isImport = statement && 'source' in statement && statement.source;
    if (!isImport) for (const name of identifiersIn(statement, withCallbacks)) kept.add(declarers.get(name));
  }
  return program.body
    .filter((node) => kept.has(node))
    .map(({ start, end }) => code.slice(start, end))
    .join(';\n');
}

/** Its local names, and each name that it exports as `export name`. */
function namesDeclaredBy(node: Statement): string[] {
  switch (node.type) {
    case 'ImportDeclaration':
      return node.specifiers.map(({ local }) => local.name);
    case 'VariableDeclaration':
      return node.declarations.flatMap(({ id }) => identifiersIn(id, false));
    case 'FunctionDeclaration':
    case 'ClassDeclaration':
      return identifiersIn(node.id, false);
    case 'ExportDefaultDeclaration':
      return ['export default', ...namesDeclaredBy(node.declaration as Statement)];
    case 'ExportAllDeclaration':
      return identifiersIn(node.exported, false).map((name) => `export ${name}`);
    case 'ExportNamedDeclaration': {
      const declared = node.declaration ? namesDeclaredBy(node.declaration) : [];
      const listed = node.specifiers.flatMap(({ exported }) => identifiersIn(exported, false));
      return [...declared, ...[...declared, ...listed].map((name) => `export ${name}`)];
    }
    default:
      return [];
  }
}

/** The names that a part of the syntax tree uses. */
function identifiersIn(tree: unknown, withCallbacks: boolean): string[] {
  if (typeof tree !== 'object' || !tree) return [];
  const node = tree as Record<string, unknown>;
  if (node.type === 'Identifier') return [node.name as string];
  const isCallback = (child: unknown): boolean =>
    String((child as typeof node).type).endsWith('FunctionExpression');
  return Object.entries(node).flatMap(([key, child]) => {
    if ((key === 'key' || key === 'property') && !node.computed) return [];
    const isLeftOut = key === 'arguments' && !withCallbacks;
    return identifiersIn(
      isLeftOut ? (child as unknown[]).filter((one) => !isCallback(one)) : child,
      withCallbacks,
    );
  });
}
