import { coversPage } from '../../runtime/src/typed/pages.js';
import type { Descriptor } from '../../runtime/src/types.js';
import type { Place } from './problems.js';
import { fromRoot, withForwardSlashes } from './paths.js';

/** A typed tool, with only the facts that `surveySite` needs about it. */
export interface SurveyedTool extends Descriptor, Place {
  confirm?: boolean | string;
  timeout?: number;
  /** The paths of `@pages`, as written. A tool without them is on every page. */
  pages?: string[];
  conditional: boolean;
  unlisted: boolean;
  /** Whether the tool is a method that is offered by `register(instance)`. Its class need not be exported. */
  ofInstances?: boolean;
}

/** An HTML file of the site. */
export interface SitePage {
  file: string;
  /** The file's path from the site's root, such as `/docs/index.html`. */
  path: string;
  html: string;
  /**
   * Whether the file is in the public folder. The build copies such a page as it is, so it gets no typed
   * tools.
   */
  copied?: boolean;
}

export function pageAt(folder: string, file: string, html: string): SitePage {
  return { file: withForwardSlashes(file), path: `/${fromRoot(file, folder)}`, html };
}

/** Whether a typed tool is offered on this page. */
export function pageOffers(
  page: Partial<Pick<SitePage, 'path' | 'copied'>>,
  tool: Pick<SurveyedTool, 'pages'>,
): boolean {
  return page.path !== undefined && !page.copied && (!tool.pages || coversPage(tool.pages, page.path));
}

/** Tests cheaply whether a page may have our markup, so that most pages never need to be parsed. */
export function mayUseElements(html: string): boolean {
  return /<webmcp-|toolname/i.test(html);
}
