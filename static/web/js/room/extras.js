// The part of a room that is fetched after the cards.
export { standingsPanel } from "../results/standings.js";
export { createSoloResults } from "../solo/results.js";
export { hold, makeWayFor } from "./holding.js";
export { createResults } from "./results.js";
