// The big screen's parts.
import { shown } from "./expect.js";

export const TV = { viewport: { width: 1920, height: 1080 } };

/** Opens the big screen of "/rooms/CODE" or "/cups/ID", as `host` would have its link. */
export async function openWall(display, host, subject, choices = {}) {
  const { url } = await host.api("POST", `${subject}/screen`, choices);
  await display.open(url);
  await shown(display.page.locator(".wall:not([data-scene=waiting])"));
  return url;
}

export const showsScene = (display, scene) => shown(display.page.locator(`.wall[data-scene=${scene}]`));

/** The scene's rows in reading order, each with whether its name is whole, on screen and legible across a room. */
export const wallRows = (display) =>
  display.page.locator(".wall-scene").evaluate((scene) =>
    [...scene.querySelectorAll(".wall-people li, .lane, tbody tr")]
      .map((row) => {
        const name = row.querySelector("bdi span");
        const { x, y, right, bottom } = row.getBoundingClientRect();
        const large = name.offsetWidth > 0 && Number.parseFloat(getComputedStyle(name).fontSize) >= 20;
        const whole = name.scrollWidth <= name.clientWidth + 1;
        const fits = large && whole && y >= 0 && right <= innerWidth && bottom <= innerHeight;
        return {
          x,
          y,
          fits,
          name: name.textContent,
          mood: row.dataset.mood,
          note: row.querySelector("small")?.textContent,
        };
      })
      .sort((a, b) => a.x - b.x || a.y - b.y),
  );
