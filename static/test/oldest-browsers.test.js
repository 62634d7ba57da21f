// The bundler lowers syntax and adds prefixes, and tsconfig.json's `lib` holds the language to ES2023. These tests
// hold the rest of the client to the oldest supported browsers, by MDN's data. They match names, not meanings.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { test } from "node:test";

const { api, css, html, javascript } = createRequire(import.meta.url)("@mdn/browser-compat-data");

const OLDEST = { safari_ios: 16, safari: 16, chrome: 110, samsunginternet_android: 21, firefox: 121 };

/** A browser that ignores one of these loses only polish. */
const OPTIONAL_CSS =
  /^(-webkit-|-moz-|cursor|content-visibility|field-sizing|forced-color-adjust|scrollbar-|text-wrap)/;

/** These are tested for before use, or do no harm where they are ignored. */
const OPTIONAL_JS =
  /^(autocapitalize|autofocus|Notification(\.requestPermission)?|requestPermission|popover|share|showPopover|userActivation|wakeLock)$/;

/** Names of our own that some new interface also has. */
const OUR_NAMES = ["destroy", "draw", "is", "path", "restore", "run", "seek", "subscribe"];

/** Maps each file's name to its text without comments. */
function sources(folder) {
  const root = new URL(`../web/${folder}/`, import.meta.url);
  return readdirSync(root, { recursive: true })
    .filter((name) => name.endsWith(`.${folder}`))
    .map((name) => [
      name,
      readFileSync(new URL(name, root), "utf8").replace(/\/\*.*?\*\/|(?<!:)\/\/[^\n]*/gs, ""),
    ]);
}

/** A prefix counts, since the bundler adds it. */
function inOldest({ __compat }) {
  return Object.entries(OLDEST).every(([browser, version]) =>
    [__compat.support[browser]]
      .flat()
      .some(
        ({ version_added, flags }) =>
          !flags && Number.parseFloat(String(version_added).replace("≤", "")) <= version,
      ),
  );
}

const children = (group) => Object.entries(group ?? {}).filter(([, feature]) => feature.__compat);

/** The names that none of these groups has in the oldest browsers. */
function tooNew(...groups) {
  const features = groups.flatMap(children);
  const old = new Set(features.filter(([, feature]) => inOldest(feature)).map(([name]) => name));
  return new Set(features.map(([name]) => name).filter((name) => !old.has(name)));
}

const matches = (text, pattern) => [...text.matchAll(pattern)].map((match) => match[1]);

function tooNewInCSS(text) {
  const functions = tooNew(css.types, ...Object.values(css.types));
  const units = tooNew(css.types.length);
  const declarations = [...text.matchAll(/([\w-]+): ([^;{}]+);/g)];
  return [
    ...declarations.map(([, property]) => property).filter(isIn(tooNew(css.properties))),
    ...declarations.flatMap(([, property, value]) =>
      matches(value, /([a-z][\w-]*)/g)
        .filter(isIn(tooNew(css.properties[property])))
        .map((keyword) => `${property}: ${keyword}`),
    ),
    ...matches(text, /(?<![:\w-])([a-z-]+)\(/g).filter(isIn(functions)),
    ...matches(text, /\d([a-z]+)\b/g).filter(isIn(units)),
    ...matches(text, /:([a-z-]+)/g).filter(isIn(tooNew(css.selectors))),
    ...matches(text, /@([a-z-]+)/g).filter(isIn(tooNew(css["at-rules"]))),
  ];
}

const isIn = (set) => (name) => set.has(name);

const GLOBALS = tooNew(api, api.Window);
const METHODS = tooNew(...Object.values(api), ...Object.values(javascript.builtins));
const ATTRIBUTES = tooNew(html.global_attributes);

function tooNewInJS(text) {
  return [
    ...matches(text, /new ([A-Z]\w+)/g).filter(isIn(GLOBALS)),
    ...matches(text, /(?<![.\w#])(\w+)\(/g).filter(isIn(GLOBALS)),
    ...matches(text, /\.(\w+)(?:\?\.)?\(/g).filter(isIn(METHODS)),
    ...matches(text, /\b([A-Z]\w+\.\w+)/g).filter((call) => {
      const [owner, name] = call.split(".");
      return tooNew(api[owner]).has(`${name}_static`);
    }),
    ...matches(text, /\b(?:navigator|document)\.(\w+)/g).filter(
      isIn(tooNew(api.Navigator, api.Document, api.Node)),
    ),
    ...matches(text, /\b([a-z]+): /g).filter(isIn(ATTRIBUTES)),
    // The bundler cannot rewrite a lookbehind, which came in iOS 16.4.
    ...matches(text, /(\(\?<[=!])/g),
  ].filter((name) => !OUR_NAMES.includes(name));
}

function faults(folder, find, optional) {
  return sources(folder).flatMap(([name, text]) =>
    [...new Set(find(text))]
      .filter((feature) => !optional.test(feature))
      .map((feature) => `${name}: ${feature}`),
  );
}

test("the styles need nothing that the oldest browsers lack", () => {
  assert.deepEqual(faults("css", tooNewInCSS, OPTIONAL_CSS), []);
});

test("the scripts need nothing that the oldest browsers lack", () => {
  assert.deepEqual(faults("js", tooNewInJS, OPTIONAL_JS), []);
});

test("features that are too new are noticed", () => {
  const styles =
    "@starting-style { a:popover-open { color: light-dark(red, blue); anchor-name: --a; top: 1lh; } }";
  assert.deepEqual(tooNewInCSS(styles), [
    "anchor-name",
    "light-dark",
    "lh",
    "popover-open",
    "starting-style",
  ]);
  const script = "requestIdleCallback(f); a.showPopover(); URL.canParse(b); h('p', { popover: 1 }); /(?<=a)/";
  assert.deepEqual(tooNewInJS(script), [
    "requestIdleCallback",
    "showPopover",
    "URL.canParse",
    "popover",
    "(?<=",
  ]);
});
