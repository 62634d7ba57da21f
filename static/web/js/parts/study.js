// What draws cards outside a room.
export { showGuide } from "../learn/guide.js";
export * as learn from "../learn/page.js";
export * as review from "../review/page.js";
