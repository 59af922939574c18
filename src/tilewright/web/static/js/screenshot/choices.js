/** The choices about a whole board: which puzzle it is, and where its gap ends. */

import { t } from "../i18n/index.js";
import { captioned, choice } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { GOALS } from "./drafts.js";
import { KINDS } from "./reading.js";

/** @import { Draft } from "./drafts.js" */
/** @import { Kind } from "./reading.js" */

const ON_OFFER = /** @type {const} */ ([...KINDS, "jigsaw"]);

/** @param {(kind: Kind | "jigsaw") => void} onChange */
export function kindMenu(onChange) {
  const options = ON_OFFER.map((kind) => h("option", { value: kind }, t(`shot.kind.${kind}`)));
  const unknown = h("option", { value: "", disabled: true, hidden: true }, t("shot.whichKind"));
  const menu = h("select", { "aria-label": t("shot.whichKind") }, ...options, unknown);
  menu.onchange = () => onChange(ON_OFFER[menu.selectedIndex]);
  return menu;
}

/**
 * A picture of numbers does not show where their gap should end.
 * @param {(name: string) => void} onChange
 */
export function goalChoice(onChange) {
  const labels = { last: t("shot.last"), first: t("shot.first"), snail: t("shot.snail") };
  const goals = choice(t("shot.goal"), labels, "", onChange);
  const element = captioned(t("shot.goal"), goals);
  element.classList.add("goals");
  /** @param {Draft | null} draft */
  function show(draft) {
    element.hidden = draft?.kind !== "numbers";
    if (draft?.kind !== "numbers") return;
    const { position } = draft;
    const names = Object.keys(GOALS);
    goals.show(names.find((name) => `${GOALS[name](position)}` === `${position.goal}`) ?? "");
  }
  return { element, show };
}
