/**
 * Tell which part of the site the visitor is on, by the title in the browser's tab.
 * @tool
 * @readonly
 */
export function getPageTitle(): string {
  return document.title;
}
