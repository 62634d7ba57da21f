/** @import { Me } from "../app/identity.js" */
/** @import { Player, View } from "../net/types.js" */

import { createNameField } from "../account/name-field.js";
import { whoAmI } from "../app/identity.js";
import { setTitle } from "../app/router.js";
import { api, codeOf, explain } from "../net/api.js";
import { IS_PRIVATE, SITE_NAME } from "../state/site.js";
import { h } from "../ui/dom.js";
import { notice } from "../ui/notice.js";
import { avatar } from "../ui/people.js";
import { toast } from "../ui/toast.js";
import { perPlayer } from "./per-player.js";
import { newcomerForm, personalLink } from "./personal-link.js";
import { createRelation } from "./relation.js";
import { befriend } from "./requests.js";

/**
 * What someone sees who opens a player's personal link.
 * @param {string} id
 * @returns {Promise<View>}
 */
export async function createPage(id) {
  const [owner, me] = await Promise.all([findPlayer(id), whoAmI()]);
  if (!owner) {
    setTitle("No such player");
    return notice(
      "people",
      "No such player",
      "The link may be cut short, or they may have deleted their profile.",
    );
  }
  setTitle(`Add ${owner.name} as a friend`);

  const offer = perPlayer((playerId) => {
    if (playerId && playerId !== id)
      return IS_PRIVATE ? withNameField(createRelation(owner), me) : createRelation(owner);
    // The form has gone by the time that the request is sent, so it cannot show a failure.
    const ask = () => befriend(owner).catch((error) => toast(explain(error)));
    const [words, control] = playerId
      ? ["This is your own link. Whoever opens it can ask to be your friend.", personalLink(id)]
      : [
          `${SITE_NAME} is solitaire, as a race. Friends see who is online, and invite each other in one tap.`,
          newcomerForm(me.name, "Add friend", ask),
        ];
    return { element: h("div", { class: "stack" }, h("p", { class: "soft" }, words), control), destroy() {} };
  });

  const element = h(
    "div",
    { class: "page stack friend-link" },
    h(
      "section",
      { class: "felt on-felt stack" },
      h(
        "header",
        { class: "friend-link-head" },
        avatar({ playerId: id, name: owner.name }),
        h("h1", null, "Be friends with ", h("bdi", null, owner.name)),
      ),
      offer.element,
    ),
    h(
      "div",
      { class: "row" },
      h("a", { class: "button", href: "/" }, "Find a race"),
      h("a", { class: "button", href: "/friends" }, "Your friends"),
    ),
  );
  return { element, destroy: offer.destroy };
}

/**
 * A private site makes a player of a newcomer before they see this page, under a name that their friend would not know.
 * @param {View} view
 * @param {Me} me
 * @returns {View}
 */
function withNameField(view, me) {
  const field = createNameField(me);
  return {
    element: h("div", { class: "stack" }, field.element, view.element),
    destroy() {
      field.destroy();
      view.destroy();
    },
  };
}

/**
 * @param {string} id
 * @returns {Promise<Player | null>}
 */
function findPlayer(id) {
  return api("GET", `/players/${id}`).then(
    ({ player }) => player,
    (error) => (codeOf(error) === "not_found" ? null : Promise.reject(error)),
  );
}
