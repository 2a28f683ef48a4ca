// A schema's file often has other code that runs as it loads, such as reading the page. That code cannot run
// in the build, so the file is cut down to the statements that the schema needs.
import type { ParsedModule } from '../generate/mark-functions.js';

type Statement = ParsedModule['body'][number];

/**
 * Returns only the statements that the export `exportName` depends on. Unless `withCallbacks` is set, it
 * leaves out what only callbacks use, because a refinement does not run while its schema is converted.
 */
export function sliceModule(
  code: string,
  program: ParsedModule,
  exportName: string,
  withCallbacks: boolean,
): string {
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

/**
 * Lists the local names that a statement declares, and each name that it exports, in the form `export name`.
 */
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

/** Lists the names that a part of the syntax tree uses. */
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
