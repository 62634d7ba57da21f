// What draws cards outside a room.
export * as challenge from "../challenge/page.js";
export { showGuide } from "../learn/guide.js";
export * as learn from "../learn/page.js";
export * as review from "../review/page.js";
