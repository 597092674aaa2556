// A card's fair price, shown on the card when it is asked for.

import { find, onClick } from "../../../web/static/dom.js";
import { patch } from "../../../web/static/patch.js";
import { post } from "../../../web/static/requests.js";
import { followPrice } from "./fair_price.js";

onClick("price", async (card, button) => {
  const deck = find("#start", HTMLFormElement).dataset.key;
  const shown = button.nextElementSibling;
  const job = await post(`/lab/price/cards/${deck}`, { card });
  if (!(job && shown instanceof HTMLElement)) return;
  shown.dataset.job = job.token;
  const wanted = () => shown.isConnected && shown.dataset.job === job.token;
  followPrice(job.token, (markup) => patch(shown, markup), wanted);
});
