// What someone who zooms, enlarges text, translates or forces colours would find wrong with a page.
import assert from "node:assert/strict";

/** Browser windows in CSS pixels, with the size of the browser's font. */
const STRAINS = [
  ["at 400% zoom", { width: 320, height: 165 }, 16],

  ["at 320 px", { width: 320, height: 568 }, 16],
  ["with a 24 px font at 320 px", { width: 320, height: 568 }, 24],
];

/**
 * Sweeps the part of a player's page within `scope`, and leaves the page as it was.
 * @param {string[]} identifiers the names and codes that may be on it
 */
export async function legibilityFaults(player, scope, identifiers) {
  const { page } = player;
  const usual = page.viewportSize();
  const devtools = await page.context().newCDPSession(page);
  async function resize(viewport, standard) {
    await page.setViewportSize(viewport);
    await devtools.send("Page.setFontSizes", { fontSizes: { standard } });
    await laidOut(page);
    assert.equal(
      await page.evaluate(() => getComputedStyle(document.documentElement).fontSize),
      `${standard}px`,
    );
  }

  const faults = await page.evaluate(translatable, [scope, identifiers]);
  faults.push(...(await page.evaluate(layoutFaults, [scope, usual.width])));
  for (const [strain, viewport, font] of STRAINS) {
    await resize(viewport, font);
    const found = await page.evaluate(layoutFaults, [scope, viewport.width]);
    if ((await player.overflow()).x > 0) found.push("scrolls sideways");
    faults.push(...found.map((fault) => `${strain}, ${fault}`));
  }
  await resize(usual, 16);

  const filled = (await page.evaluate(shapes, scope)).filter((shape) => shape.filled).map(({ name }) => name);
  await page.emulateMedia({ forcedColors: "active" });
  const wiped = (await page.evaluate(shapes, scope)).filter(
    ({ name, kept }) => !kept && filled.includes(name),
  );
  await page.emulateMedia({ forcedColors: null });
  await devtools.detach();
  return [...faults, ...new Set(wiped.map(({ name }) => `wiped by forced colours: ${name}`))];
}

/** Waits for the boards, which are laid out a frame after the page and may then ask it for more height. */
export function laidOut(page) {
  return page.evaluate(async () => {
    for (let frame = 0; frame < 4; frame++) await new Promise(requestAnimationFrame);
  });
}

// The rest run in the browser, so each can use nothing outside itself.

/** Text that is too small, cut off or printed over other text, controls out of reach, and cards too small to play. */
function layoutFaults([scope, width]) {
  const root = document.querySelector(scope);
  const least = 0.75 * Number.parseFloat(getComputedStyle(document.documentElement).fontSize);
  const faults = new Set();
  const report = (fault, element) =>
    faults.add(
      `${fault}: .${element.closest("[class]")?.classList[0]} "${element.textContent.slice(0, 24)}"`,
    );
  const lineage = (element) => (element ? [element, ...lineage(element.parentElement)] : []);
  const has = (element, test) => lineage(element).find((each) => test(getComputedStyle(each)));
  const isSeen = (element) =>
    element.checkVisibility({ opacityProperty: true, visibilityProperty: true }) &&
    !has(element, ({ clipPath }) => clipPath === "inset(50%)");
  const layerOf = (element) => has(element, ({ position }) => position === "sticky" || position === "fixed");

  /** Reports a box that the screen or an ancestor cuts, and returns what shows of it. Scrolling and "…" are fair. */
  function visiblePart(element, { left, right, top, bottom }) {
    for (const ancestor of lineage(element)) {
      const { overflowY, textOverflow } = getComputedStyle(ancestor);
      if (overflowY === "visible" && !ancestor.matches(".button, .draw, .panel, .felt, .banner")) continue;
      const edge = ancestor.getBoundingClientRect();
      const slides = textOverflow === "ellipsis" || ancestor.matches(".standings-scroll, .slides");
      const across = slides ? 0 : Math.max(edge.left - left, right - edge.right);
      const down = overflowY === "auto" ? 0 : Math.max(edge.top - top, bottom - edge.bottom);
      const stump = textOverflow === "ellipsis" && edge.width < Math.min(right - left - 1, 2.5 * least);
      if (across > 1 || down > 1 || stump) report("cut off", element);
      [left, right] = [Math.max(left, edge.left), Math.min(right, edge.right)];
      [top, bottom] = [Math.max(top, edge.top), Math.min(bottom, edge.bottom)];
    }
    if (left < -1 || right > width + 1) report("off the screen", element);
    return { left, right, top, bottom };
  }

  const lines = [];
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const element = walker.currentNode.parentElement;
    if (!walker.currentNode.data.trim() || !isSeen(element)) continue;
    // Words among the cards have only the room that the cards leave.
    const floor = element.closest(".tableau") ? 12 : least;
    if (Number.parseFloat(getComputedStyle(element).fontSize) < floor - 0.01) report("too small", element);
    const range = new Range();
    for (const { 0: word, index } of walker.currentNode.data.matchAll(/\b[a-z]{2,10}\b/gi)) {
      range.setStart(walker.currentNode, index);
      range.setEnd(walker.currentNode, index + word.length);
      if (new Set([...range.getClientRects()].map(({ top }) => top)).size > 1)
        report("a word in pieces", element);
    }
    range.selectNode(walker.currentNode);
    for (const { left, right, top, bottom, height } of range.getClientRects()) {
      // The box of a line is taller than its letters.
      const ink = { left, right, top: top + height / 4, bottom: bottom - height / 4 };
      lines.push({ element, layer: layerOf(element), ...visiblePart(element, ink) });
    }
  }
  const overlap = (a, b) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 &&
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
  for (const [i, line] of lines.entries()) {
    const under = lines
      .slice(0, i)
      .find((other) => other.element !== line.element && other.layer === line.layer && overlap(line, other));
    if (under) report(`printed over "${under.element.textContent.slice(0, 24)}"`, line.element);
  }

  function holdsItsChoice(select) {
    const { fontWeight, fontSize, fontFamily, paddingLeft, paddingRight } = getComputedStyle(select);
    const pen = Object.assign(new OffscreenCanvas(1, 1).getContext("2d"), {
      font: `${fontWeight} ${fontSize} ${fontFamily}`,
    });
    const room = select.clientWidth - Number.parseFloat(paddingLeft) - Number.parseFloat(paddingRight);
    return pen.measureText(select.selectedOptions[0]?.text ?? "").width <= room + 2;
  }
  for (const control of [...root.querySelectorAll("button, .button, input, select")].filter(isSeen)) {
    const box = control.getBoundingClientRect();
    visiblePart(control.parentElement, box);
    if (box.width < 24 && !control.matches("[type=radio], [type=checkbox]")) report("squeezed", control);
    if (control.matches("select") && !holdsItsChoice(control)) report("cut off", control);
    const pinned = layerOf(control);
    const bar = pinned?.matches(":not(dialog)") && pinned.offsetWidth > width / 2;
    if (bar && pinned.offsetHeight > innerHeight / 3) report("pinned over the page", pinned);
  }
  for (const card of root.querySelectorAll("[data-card]")) {
    if (isSeen(card) && card.offsetWidth < 24) report("a card under 24 px", card);
  }
  return [...faults];
}

/** The names, codes and key caps that stand alone, and that a page translator would rewrite. */
function translatable([scope, identifiers]) {
  return [...document.querySelectorAll(`${scope} :not(svg *)`)]
    .filter((element) => element.translate && element.childElementCount === 0)
    .filter((element) => element.matches("kbd, code") || identifiers.includes(element.textContent))
    .map((element) => `translatable: ${element.outerHTML}`);
}

/** The shapes, which hold no text or icon, and how each is painted. Forced colours wipe a fill but keep a line. */
function shapes(scope) {
  const elements = [...document.querySelectorAll(`${scope} :not(svg, svg *, input, img)`)];
  return elements
    .filter((element) => element.checkVisibility())
    .flatMap((element) =>
      ["", "::before", "::after"].flatMap((part) => {
        const style = getComputedStyle(element, part);
        const empty = part ? style.content === '""' : !element.textContent && !element.querySelector("svg");
        if (!empty || style.display === "none") return [];
        return {
          name: `.${element.closest("[class]").classList[0]} ${element.localName}${part}`,
          filled: style.backgroundImage !== "none" || style.backgroundColor !== "rgba(0, 0, 0, 0)",
          kept:
            style.forcedColorAdjust === "none" ||
            style.borderWidth !== "0px" ||
            style.outlineStyle !== "none",
        };
      }),
    );
}
