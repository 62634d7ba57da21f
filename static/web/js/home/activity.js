/** @import { Activity, View } from "../net/types.js" */

import { followLive } from "../net/follow.js";
import { alertsWanted, setAlerts } from "../quick/alerts.js";
import { othersWaiting } from "../quick/seekers.js";
import { findGame } from "../text/describe.js";
import { formatCount } from "../text/format.js";
import { button } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { toast } from "../ui/toast.js";

/**
 * How many people are online and waiting, live, and the switch for this tab's alerts.
 * @param {string | null} me The server counts a visitor only once they have a player.
 * @returns {View}
 */
export function createActivity(me) {
  const figures = h("p");
  const alerts = button("quiet small", toggleAlerts, icon("bell"), "Alert me");
  alerts.title = "Alert this tab when someone wants a race";
  alerts.ariaPressed = String(alertsWanted());

  function toggleAlerts() {
    const wanted = !alertsWanted();
    setAlerts(wanted);
    alerts.ariaPressed = String(wanted);
    toast(wanted ? "Keep this tab open. It will tell you when someone wants a race." : "Alerts are off.");
  }

  /** @param {Activity} activity */
  function draw(activity) {
    const { online } = activity;
    const { waiting, seekers } = othersWaiting(activity, me);
    const games = new Set(seekers.map(({ game }) => game));
    const forGame =
      games.size === 1 && seekers.length === waiting ? ` for ${findGame(seekers[0].game).name}` : "";
    fill(
      figures,
      h("span", null, `${formatCount(me ? Math.max(online, 1) : online + 1)} online`),
      " ",
      h(waiting > 0 ? "b" : "span", null, `${formatCount(waiting)} waiting${forGame}`),
    );
  }

  const destroy = followLive("activity", draw, () => fill(figures));
  return { element: h("div", { class: "activity" }, figures, alerts), destroy };
}
