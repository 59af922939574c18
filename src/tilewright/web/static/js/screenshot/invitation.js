/** The one place to give a picture of any puzzle. Its screen takes what is pasted or dropped. */

import { t } from "../i18n/index.js";
import { IS_STANDALONE } from "../server.js";
import { button, row } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { chooseFiles, PICTURE_TYPES } from "../ui/files.js";
import { icon } from "../ui/icons.js";
import { openPuzzle } from "./reading.js";

/** @import { Game } from "../session/opening.js" */

export function invitation() {
  return h(
    "section",
    { class: "invitation" },
    icon("camera"),
    h("h2", {}, t("shot.invitation")),
    h("p", {}, t(IS_STANDALONE ? "shot.needsLibrary" : "shot.drop")),
    h("p", { class: "while-working" }, t("shot.reading")),
    !IS_STANDALONE && row(...pictureButtons()),
  );
}

/**
 * @param {Game<any>} [from] The one that is open.
 * @returns The camera's button, on a device that is likely to have one, and the chooser's.
 */
export function pictureButtons(from) {
  const receive = (/** @type {File[]} */ files) => openPuzzle(files, { from });
  const photograph = () => chooseFiles({ accept: "image/*", capture: "environment" }, receive);
  const choose = () => chooseFiles({ accept: `${PICTURE_TYPES},.zip`, multiple: true }, receive);
  const look = from ? "tool" : "primary";
  return [
    matchMedia("(pointer: coarse)").matches &&
      button(t(from ? "shot.camera" : "shot.photograph"), "camera", photograph, look),
    button(t(from ? "shot.another" : "shot.choose"), "photo", choose, look),
  ];
}
