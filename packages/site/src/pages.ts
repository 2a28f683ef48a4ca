import { coversPage } from '../../runtime/src/typed/pages.js';
import type { Descriptor } from '../../runtime/src/types.js';
import type { Place } from './faults.js';
import { fromRoot, slashed } from './paths.js';

/** What a survey needs to know of a typed tool. */
export interface SurveyedTool extends Descriptor, Place {
  confirm?: boolean | string;
  timeout?: number;
  /** The paths of `@pages`, as written. Absent means every page. */
  pages?: string[];
  conditional: boolean;
  unlisted: boolean;
  /** It is a method of the instances that are given to `register`. Its class need not be exported. */
  ofInstances?: boolean;
}

/** An HTML file of the site. */
export interface SitePage {
  file: string;
  /** From the site's root, such as `/docs/index.html`. */
  path: string;
  html: string;
  /** It is in the public folder, so the build copies it as it is and it gets no typed tools. */
  copied?: boolean;
}

export function pageAt(folder: string, file: string, html: string): SitePage {
  return { file: slashed(file), path: `/${fromRoot(file, folder)}`, html };
}

export function offers(
  page: Partial<Pick<SitePage, 'path' | 'copied'>>,
  tool: Pick<SurveyedTool, 'pages'>,
): boolean {
  return page.path !== undefined && !page.copied && (!tool.pages || coversPage(tool.pages, page.path));
}

/** A quick test that spares most pages the HTML parser. */
export function mayUseElements(html: string): boolean {
  return /<webmcp-|toolname/i.test(html);
}
