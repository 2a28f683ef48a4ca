import { pageWith } from '../support/server.js';

/** A page that does not use Menupan. `tools` maps a name to the source of its `execute`. */
export const bareTools = (tools, body = '') =>
  pageWith(
    `<script>${Object.entries(tools)
      .map(
        ([name, execute]) =>
          `document.modelContext.registerTool({ name: '${name}', title: 'Title of ${name}', description: 'Description of ${name}.', inputSchema: { type: 'object' }, execute: ${execute} });`,
      )
      .join('\n')}</script>${body}`,
    { head: '' },
  );
