import type { Extraction, Place, Problem } from '../contract.js';
import type { AssembledTool } from './assemble.js';
import type { FileResult } from './derive.js';
import type { ExportedObject } from './methods.js';

/** Joins the tools and problems of all files, in an order that does not depend on how the files were found. */
export function mergeFileResults(
  byFile: Map<string, FileResult>,
  others: Problem[],
  showPlace: (place: Place) => string,
): Pick<Extraction, 'tools' | 'problems'> {
  const files = [...byFile.values()];
  const all = files.flatMap(({ tools }) => tools);
  const instances = files.flatMap((file) => file.instances);
  const declared = new Set(
    all.flatMap(({ place, aliasOf }) => (aliasOf ? [] : `${place.file}:${place.line}`)),
  );
  // `export const add = addToCart` gives a tool a second name, and must not make a second tool.
  const assembledTools = all
    .filter(({ aliasOf }) => !declared.has(aliasOf!))
    .map((assembled) => withInstance(assembled, instances))
    .sort((a, b) => byPlace(a.place, b.place));

  const problems = [
    ...others,
    ...files.flatMap((file) => file.problems),
    ...assembledTools.flatMap((one) => one.problems),
  ];
  const byName = new Map<string, AssembledTool>();
  for (const assembled of assembledTools) {
    const { name, place } = assembled;
    const first = byName.get(name);
    if (!first) byName.set(name, assembled);
    else if (name) {
      const message = `${name}: the tool at ${showPlace(first.place)} has the same name. Rename one with "@tool other_name".`;
      problems.push({ ...place, severity: 'error', message });
    }
  }
  // A re-export never makes a tool, because the function could come from an excluded file or a package.
  for (const { name, from, ...place } of files.flatMap(({ reExports }) => reExports)) {
    if (byFile.has(from)) continue;
    const message = `${name} is not a tool, because it is only re-exported here. To offer it, tag its declaration with @tool or add its file to "usecases". Otherwise, mark this line /** @internal */.`;
    problems.push({ ...place, severity: 'warning', message });
  }
  const distinct = new Map(problems.map((problem) => [JSON.stringify(problem), problem]));
  return {
    tools: [...byName.values()].flatMap(({ tool }) => tool ?? []),
    problems: [...distinct.values()].sort(byPlace),
  };
}

/**
 * Binds a class's method to the one exported instance of the class. Without one, it waits for
 * `register(instance)`.
 */
function withInstance(assembled: AssembledTool, instances: ExportedObject[]): AssembledTool {
  const { tool, member } = assembled;
  if (!tool || !member) return assembled;
  const holders = instances.filter(({ members }) => members.includes(member));
  // With several instances, we cannot know which one agents should reach, so the page must register one.
  if (holders.length !== 1) return { ...assembled, tool: { ...tool, conditional: true, ofInstances: true } };
  const { members: _, ...holder } = holders[0]!;
  return { ...assembled, tool: { ...tool, ...holder } };
}

function byPlace(a: Place, b: Place): number {
  if (a.file !== b.file) return a.file < b.file ? -1 : 1;
  return a.line - b.line || a.column - b.column;
}
