// The way to net/names.js from a page whose first load has no room for the live socket.
/** @import { followNames } from "../net/names.js" */
import { afterFirstView } from "./first-view.js";

/** @type {() => Promise<{ followNames: typeof followNames }>} */
let load;

/** @param {typeof load} loader */
export function provideNames(loader) {
  load = loader;
}

/** @type {typeof followNames} For a page that is being created. It begins once that page is on screen. */
export function followNamesLater(people, onChange) {
  const following = afterFirstView()
    .then(load)
    .then(
      (part) => part.followNames(people, onChange),
      () => () => {},
    );
  return () => void following.then((stop) => stop());
}
