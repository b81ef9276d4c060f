// A thermograph with a slider for the tax.

import { byId, make } from "./dom.js";
import { showFailure, showPhrase, showPicture, showResult } from "./results.js";
import { Task, sheet } from "./server.js";

const [game, slider] = [byId("cooling-game"), byId("tax")];
const task = new Task(byId("cooling-status"));
let taxes = ["0"];

export async function showCooling() {
  const tax = taxes[slider.valueAsNumber] ?? "0";
  slider.setAttribute("aria-valuetext", tax);
  byId("tax-value").replaceChildren(showPhrase({ math: tax }));
  /** @type {{svg?: string, taxes?: string[], cooled?: import("./results.js").Result, error?: import("./server.js").Failure} | null} */
  const answer = await task.run("cool", { sheet: sheet.name, source: game.value, tax });
  if (answer?.error) byId("cooled").replaceChildren(showFailure(answer.error));
  if (!answer?.svg || !answer.cooled) return;
  taxes = answer.taxes ?? taxes;
  slider.max = String(taxes.length - 1);
  const picture = showPicture(answer.svg);
  // Swapping only a decoded image keeps the picture from flickering under the slider.
  await picture.decode();
  if (tax !== taxes[slider.valueAsNumber]) return;
  byId("cooling-picture").replaceChildren(picture);
  byId("cooled").replaceChildren(
    make("p", { class: "hint" }, `Cooled by ${tax}:`),
    showResult(answer.cooled),
  );
}

slider.addEventListener("input", showCooling);
game.addEventListener("input", () => {
  slider.value = "0";
  showCooling();
});
