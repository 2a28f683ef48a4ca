// What the drop-in script loads where there is WebMCP.
import { defineElements } from './define-elements.js';

defineElements();
