import { TOOL_NAME } from '../../../../runtime/src/descriptor.js';
import type { JsonSchema, ToolAnnotations } from '../../../../runtime/src/types.js';
import type { TypedTool } from '../contract.js';
import type { DocComment } from './doc.js';
import type { Tag } from './split-tags.js';
import { intendedTag, TOOL_FLAGS, TOOL_TAGS, VALUE_TAGS } from './tag-names.js';

export type ToolTags = Pick<
  TypedTool,
  'name' | 'title' | 'annotations' | 'confirm' | 'timeout' | 'pages' | 'conditional' | 'unlisted'
>;
type ReportTag = (tag: Tag, fault: string) => void;

/** The longest delay that a browser's timer can hold. */
const MAX_SECONDS = 2_147_483;
const KNOWN = [...TOOL_TAGS, ...VALUE_TAGS, 'internal', 'param'];
const HINTS: Record<string, keyof ToolAnnotations> = {
  readonly: 'readOnlyHint',
  untrusted: 'untrustedContentHint',
  consequential: 'consequentialHint',
};

/** Returns the tool's name, which is the word after `@tool`, or else the function's name in snake_case. */
export function toolName(comment: DocComment | undefined, functionName: string): string {
  const word = comment?.tags.find(({ name }) => name === 'tool')?.text;
  if (word) return word;
  return functionName
    .replace(/([a-z\d])([A-Z])/g, '$1_$2')
    .replace(/([A-Z])([A-Z](?!s(?![a-z]))[a-z])/g, '$1_$2')
    .toLowerCase();
}

export function nameFault(name: string): string | undefined {
  if (TOOL_NAME.test(name)) return undefined;
  if (!name) return 'the function has no name. Give it one, or write "@tool some_name".';
  return 'this is not a valid tool name. Write "@tool some_name", with up to 128 ASCII letters, digits, "_", "-" or ".", and put the description above it.';
}

export function readToolTags(name: string, tags: Tag[], report: ReportTag): ToolTags {
  const tool: ToolTags = { name, conditional: false, unlisted: false };
  const seen = new Set<string>();
  for (const tag of tags) {
    const repeated = seen.has(tag.name) && TOOL_TAGS.includes(tag.name) && tag.name !== 'pages';
    const fault = repeated ? `@${tag.name} is given twice. Remove one.` : applyTag(tool, tag);
    if (fault) report(tag, fault);
    seen.add(tag.name);
  }
  return tool;
}

/** Sets what one tag says on `tool`. If the tag is wrong, it returns the error's text. */
function applyTag(tool: ToolTags, { name, text }: Tag): string | undefined {
  if (TOOL_FLAGS.includes(name)) {
    if (!/^(true)?[.,;]?$/.test(text)) return `@${name} takes no value. Remove "${text}", or the whole tag.`;
    if (name === 'conditional' || name === 'unlisted') tool[name] = true;
    else tool.annotations = { ...tool.annotations, [HINTS[name]!]: true };
  } else if (name === 'title') {
    if (!text) return '@title needs text, such as "@title Add to cart".';
    tool.title = text;
  } else if (name === 'confirm') {
    if (/^(false$|=|\(\s*["'`{)])/.test(text)) {
      return `@confirm takes the question as plain text, but has ${text}. Write "@confirm Pay now?", or remove the tag.`;
    }
    tool.confirm = /^(true)?[.,;]?$/.test(text) || text;
  } else if (name === 'timeout') {
    tool.timeout = Number(/^(\d+(?:\.\d+)?)\s*(?:s|secs?|seconds?)?$/.exec(text)?.[1]);
    if (!(tool.timeout > 0 && tool.timeout <= MAX_SECONDS)) {
      return `@timeout takes seconds, above 0 and up to ${MAX_SECONDS}, but has "${text}". Write "@timeout 30".`;
    }
  } else if (name === 'pages') {
    // A star before a slash would end the doc comment, so authors may escape that slash with a backslash.
    const paths = [...text.replaceAll('*\\/', '*/').matchAll(/"([^"]*)"|[^\s,]+/g)].map(
      ([path, quoted]) => quoted ?? path,
    );
    if (!paths.length || paths.some((path) => !isPagePath(path))) {
      return `@pages takes paths that start with "/", have no query, and have "*" or ":name" only as a whole segment, but has "${text}". Write "@pages /checkout.html /account/ /orders/:id".`;
    }
    tool.pages = [...(tool.pages ?? []), ...paths];
  } else if (name === 'internal') {
    return '@tool offers the function to agents, and @internal hides it from them. Remove one.';
  } else if (VALUE_TAGS.includes(name)) {
    return `@${name} applies to a parameter, not to the whole tool. Move it to the end of that parameter's @param line.`;
  } else {
    const meant = intendedTag(name, KNOWN);
    if (meant) return `@${name} is not a known tag. Write @${meant}.`;
  }
  return undefined;
}

function isPagePath(path: string): boolean {
  const isSegment = (text: string): boolean => /^(\*|:\w+)(\.html?)?$|^(?!:)[^*?#\\]*$/.test(text);
  return /^\/(?!\/)/.test(path) && path.split('/').every(isSegment);
}

/** Returns an error's text for each `{placeholder}` in a `@confirm` question that names no input. */
export function placeholderFaults(text: string, input: JsonSchema): string[] {
  const names = Object.keys(input.properties ?? {});
  const fix = names.length ? `Use one of: ${names.join(', ')}.` : 'The tool takes no input, so remove it.';
  return [...text.matchAll(/\{([^{}]+)\}/g)]
    .filter(([, name]) => !names.includes(name!.trim()) && !hasPath(input, name!.trim().split('.'), input))
    .map(([placeholder]) => `@confirm has ${placeholder}, which is not one of the tool's inputs. ${fix}`);
}

function hasPath(schema: JsonSchema | boolean | undefined, path: string[], root: JsonSchema): boolean {
  if (typeof schema !== 'object') return false;
  const [key, ...rest] = path;
  if (key === undefined) return true;
  if (schema.$ref) return hasPath(root.$defs?.[schema.$ref.split('/').pop()!], path, root);
  if (schema.anyOf) return schema.anyOf.some((branch) => hasPath(branch, path, root));
  if (schema.items)
    return /^\d+$/.test(key) && hasPath(schema.prefixItems?.[+key] ?? schema.items, rest, root);
  const { properties = {}, additionalProperties } = schema;
  return hasPath(Object.hasOwn(properties, key) ? properties[key] : additionalProperties, rest, root);
}
