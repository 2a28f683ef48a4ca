import { offer, withdraw } from '../../../runtime/src/registry.js';
import type { Tool } from '../../../runtime/src/tool.js';
import type { Descriptor } from '../../../runtime/src/types.js';
import { ineffectiveAttributes } from '../markup/attributes.js';
import { closest, IGNORED } from '../markup/dom.js';
import type { MarkupFault } from '../markup/fault.js';
import { readSiteSettings, siteTools } from '../markup/site-settings.js';
import { ToolBinding } from './tool-binding.js';

/** Keeps the tools of a `<webmcp-site>` in step with its markup. */
export class SiteBinding extends ToolBinding {
  #tools: Tool[] = [];

  override refresh(_page: unknown, isActive: boolean): void {
    const { element } = this;
    let descriptors: Descriptor[] = [];
    this.owner!.read();
    try {
      if (isActive && !closest(element, IGNORED)) descriptors = siteTools(readSiteSettings(element));
      this.faults.report(ineffectiveAttributes(element));
    } catch (fault) {
      this.faults.report([fault as MarkupFault]);
    }
    // The tools always come in the same order, and each call reads the current settings, so existing tools are kept.
    this.#tools.slice(descriptors.length).forEach(withdraw);
    this.#tools = descriptors.map((descriptor, index) => this.#tools[index] ?? this.#offer(descriptor));
  }

  #offer(descriptor: Descriptor): Tool {
    const { element } = this;
    const tool: Tool = {
      ...descriptor,
      element,
      load: async () => (await import('../site/index.js')).siteHandler(element, descriptor, this),
    };
    void offer(tool);
    return tool;
  }
}
