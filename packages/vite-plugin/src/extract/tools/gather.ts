import type { Extraction, Place, Problem } from '../contract.js';
import type { AssembledTool } from './assemble.js';
import type { Derived } from './derive.js';
import type { ExportedObject } from './methods.js';

/** Joins what each file declares, in an order that does not depend on how the files were found. */
export function gather(
  byFile: Map<string, Derived>,
  others: Problem[],
  show: (place: Place) => string,
): Pick<Extraction, 'tools' | 'problems'> {
  const files = [...byFile.values()];
  const all = files.flatMap(({ outcomes }) => outcomes);
  const instances = files.flatMap((file) => file.instances);
  const declared = new Set(
    all.flatMap(({ place, aliasOf }) => (aliasOf ? [] : `${place.file}:${place.line}`)),
  );
  // `export const add = addToCart` gives a tool a second name, and is no second tool.
  const outcomes = all
    .filter(({ aliasOf }) => !declared.has(aliasOf!))
    .map((outcome) => onInstance(outcome, instances))
    .sort((a, b) => byPlace(a.place, b.place));

  const problems = [
    ...others,
    ...files.flatMap((file) => file.problems),
    ...outcomes.flatMap((one) => one.problems),
  ];
  const byName = new Map<string, AssembledTool>();
  for (const outcome of outcomes) {
    const { name, place } = outcome;
    const first = byName.get(name);
    if (!first) byName.set(name, outcome);
    else if (name) {
      const message = `${name}: duplicate name, as the tool at ${show(first.place)} has it too. Rename one with "@tool other_name".`;
      problems.push({ ...place, severity: 'error', message });
    }
  }
  // It could come from an excluded file or a package, so a re-export never makes a tool.
  for (const { name, from, ...place } of files.flatMap(({ passedOn }) => passedOn)) {
    if (byFile.has(from)) continue;
    const message = `${name} is no tool, because it is only re-exported here. Tag its declaration with @tool or add its file to "usecases"; or mark this line /** @internal */.`;
    problems.push({ ...place, severity: 'warning', message });
  }
  const distinct = new Map(problems.map((problem) => [JSON.stringify(problem), problem]));
  return {
    tools: [...byName.values()].flatMap(({ tool }) => tool ?? []),
    problems: [...distinct.values()].sort(byPlace),
  };
}

/** A class's method is a tool of the one exported instance. Without one, it waits for `register(instance)`. */
function onInstance(outcome: AssembledTool, instances: ExportedObject[]): AssembledTool {
  const { tool, member } = outcome;
  if (!tool || !member) return outcome;
  const holders = instances.filter(({ members }) => members.includes(member));
  // Of several, none is the one that agents should reach, so the page must say which.
  if (holders.length !== 1) return { ...outcome, tool: { ...tool, conditional: true, ofInstances: true } };
  const { members: _, ...holder } = holders[0]!;
  return { ...outcome, tool: { ...tool, ...holder } };
}

function byPlace(a: Place, b: Place): number {
  if (a.file !== b.file) return a.file < b.file ? -1 : 1;
  return a.line - b.line || a.column - b.column;
}
