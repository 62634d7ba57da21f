import { svg } from "./dom.js";

const RING = "M21 12a9 9 0 1 1-18 0 9 9 0 0 1 18 0";
const SPEAKER = "M4 9.5v5h3.5L12 19V5L7.5 9.5z";

/** Strokes on a 24 by 24 grid. */
const PATHS = {
  arrow: "M4 12h16m-6-6 6 6-6 6",
  back: "M20 12H4m6-6-6 6 6 6",
  bell: "M4.5 17c1.5-1.5 2-3 2-7a5.5 5.5 0 0 1 11 0c0 4 .5 5.5 2 7zm5.5 3.5h4",
  bot: "M7 8h10a3 3 0 0 1 3 3v6a3 3 0 0 1-3 3H7a3 3 0 0 1-3-3v-6a3 3 0 0 1 3-3m5 0V4M9 13v2m6-2v2",
  calendar: "M6 5h12a2 2 0 0 1 2 2v11a2 2 0 0 1-2 2H6a2 2 0 0 1-2-2V7a2 2 0 0 1 2-2m-2 5h16M8 3v4m8-4v4",
  card: "M7.5 3h9a2 2 0 0 1 2 2v14a2 2 0 0 1-2 2h-9a2 2 0 0 1-2-2V5a2 2 0 0 1 2-2M12 8.5l2.5 3.5-2.5 3.5L9.5 12z",
  chat: "M6 4h12a3 3 0 0 1 3 3v7a3 3 0 0 1-3 3h-6l-5 4v-4H6a3 3 0 0 1-3-3V7a3 3 0 0 1 3-3",
  check: "m5 12.5 4.5 4.5L19 7.5",
  clock: `${RING}M12 7v5l3 2`,
  close: "m6 6 12 12M18 6 6 18",
  copy: "M11 9h7a2 2 0 0 1 2 2v7a2 2 0 0 1-2 2h-7a2 2 0 0 1-2-2v-7a2 2 0 0 1 2-2M5 15a2 2 0 0 1-1-2V6a2 2 0 0 1 2-2h7a2 2 0 0 1 2 1",
  crown: "m3 7 2 11h14l2-11-5.5 4L12 5l-3.5 6z",
  edit: "m4 20 1-4.5L16.5 4 20 7.5 8.5 19zM14 6.5l3.5 3.5",
  expand: "M4 9V4h5m6 0h5v5m0 6v5h-5m-6 0H4v-5",
  eye: "M2 12s3.5-7 10-7 10 7 10 7-3.5 7-10 7S2 12 2 12m13 0a3 3 0 1 1-6 0 3 3 0 0 1 6 0",
  flag: "M5 21V4c5-3 8 3 14 0v10c-6 3-9-3-14 0",
  freeze: "M12 3v18M4.2 7.5l15.6 9m0-9-15.6 9M9.5 4l2.5 2.5L14.5 4m-5 16 2.5-2.5 2.5 2.5",
  ghost: "M5 21V10a7 7 0 0 1 14 0v11l-3.5-2.5L12 21l-3.5-2.5zm4.5-11v1.5m5-1.5v1.5",
  help: `${RING}M9.5 9.5A2.5 2.5 0 1 1 13 11.8c-.7.4-1 .9-1 1.7m0 3.5v.01`,
  hint: "M9 17v-1.5c0-1.5-3-3-3-6.5a6 6 0 0 1 12 0c0 3.5-3 5-3 6.5V17zm1 4h4",
  info: `${RING}M12 11v5.5m0-9v.01`,
  leave: "M10 4H6a2 2 0 0 0-2 2v12a2 2 0 0 0 2 2h4m0-8h11m-4-4 4 4-4 4",
  lock: "M6 11h12a1 1 0 0 1 1 1v7a1 1 0 0 1-1 1H6a1 1 0 0 1-1-1v-7a1 1 0 0 1 1-1m2 0V8a4 4 0 0 1 8 0v3",
  moon: "M20 14.5A8.5 8.5 0 1 1 9.5 4 7 7 0 0 0 20 14.5",
  more: "M5 11.5v1m7-1v1m7-1v1M4.5 12h1m6 0h1m6 0h1",
  mute: `${SPEAKER}M16 9.5l5 5m0-5-5 5`,
  offline:
    "m3 3 18 18M2.5 9a15 15 0 0 1 3.5-2.4M10.5 5.3A15 15 0 0 1 21.5 9M6 13a9 9 0 0 1 4-2.2M9.5 16.3a4 4 0 0 1 5 0M12 20v.01",
  people:
    "M12.5 8a3.5 3.5 0 1 1-7 0 3.5 3.5 0 0 1 7 0M2.5 20c0-7 13-7 13 0M16 4.7a3.5 3.5 0 0 1 0 6.6m2.5 4c1.8.8 3 2.3 3 4.7",
  play: "M7 4.5v15L19.5 12z",
  plus: "M12 5v14M5 12h14",
  qr: "M4 4h6v6H4zm10 0h6v6h-6zM4 14h6v6H4zm10 0h2.5v3H20v3m-6 0v.01M20 14v.01",
  rescue: `${RING}M16 12a4 4 0 1 1-8 0 4 4 0 0 1 8 0M5.6 5.6l3.6 3.6m5.6 5.6 3.6 3.6m0-12.8-3.6 3.6m-5.6 5.6-3.6 3.6`,
  restart: "M4 4v5h5M4.5 9A8 8 0 1 1 4.3 14",
  screen: "M4 5h16a1 1 0 0 1 1 1v9a1 1 0 0 1-1 1H4a1 1 0 0 1-1-1V6a1 1 0 0 1 1-1m8 11v4m-4 0h8",
  send: "M12 19V5m-6 6 6-6 6 6",
  settings: "M4 7h9m4 0h3M4 17h3m4 0h9M17 7a2 2 0 1 1-4 0 2 2 0 0 1 4 0m-6 10a2 2 0 1 1-4 0 2 2 0 0 1 4 0",
  share: "M12 15V3M8 7l4-4 4 4m-8 4H5v10h14V11h-3",
  skip: "m5 5 10 7-10 7zm14 0v14",
  sound: `${SPEAKER}M15.5 9a4 4 0 0 1 0 6M18 6a8 8 0 0 1 0 12`,
  sun: "M16 12a4 4 0 1 1-8 0 4 4 0 0 1 8 0M12 2.5v2m0 15v2M2.5 12h2m15 0h2M5.3 5.3l1.4 1.4m10.6 10.6 1.4 1.4m0-13.4-1.4 1.4M6.7 17.3l-1.4 1.4",
  trophy: "M7 4h10v6a5 5 0 0 1-10 0zm0 2H3.5c0 3 1 5 3.7 5M17 6h3.5c0 3-1 5-3.7 5M12 15v5m-4 0h8",
  undo: "M9 4 4 9l5 5M4 9h10.5a5.5 5.5 0 0 1 0 11H11",
  warning: "M12 3.5 2.5 20h19zm0 6.5v4m0 3v.01",
};

/** @typedef {keyof typeof PATHS} IconName */

/**
 * A decorative icon: the control that holds it supplies the name.
 * @param {IconName} name
 */
export function icon(name) {
  return strokeIcon(PATHS[name]);
}

/**
 * An icon in the same style from path data, for one that a single page needs.
 * @param {string} d
 */
export function strokeIcon(d) {
  return svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true }, svg("path", { d }));
}
