import type { Tool } from '../../../runtime/src/tool.js';

type Described = Pick<Tool, 'name' | 'title' | 'description' | 'annotations' | 'confirm' | 'timeout'>;

/** A typed tool as `<webmcp-tool use>` offers it, in the browser and in the manifest alike. */
export function asUsed<Typed extends Described>(typed: Typed, element: Described): Typed {
  return {
    ...typed,
    name: element.name,
    title: element.title || typed.title,
    description: element.description || typed.description,
    annotations: { ...typed.annotations, ...element.annotations },
    confirm: typed.confirm || element.confirm,
    timeout: element.timeout ?? typed.timeout,
  };
}
