// The rules as a page of their own.

/** @import { AppScreen } from "../ui/page.js" */

import { about } from "../net/host.js";
import { rulebook } from "../panels/rulebook.js";
import { t } from "../text/words.js";
import { heading, page } from "../ui/page.js";

/** @returns {AppScreen} */
export const rulesScreen = () => ({
  title: () => t("rules"),
  view: () => page("rules", heading(t("rules")), rulebook(about.editions.standard, "h2")),
});
