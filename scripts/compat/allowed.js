// What the pages use although a supported browser lacks all or part of it, and why they still work.

const LOOKS = "Only a nicety of the looks is lost.";
const OWN_DEVICES = "It is for the devices that have it.";
const FULL_SCREEN = "The shared screen offers full screen only where the browser has it.";
const WAKE_LOCK = "The shared screen looks for it first, and otherwise the display may sleep.";

/** By the path in MDN's data. An entry covers all that lies below it. */
const ALLOWED = {
  "api.AbortSignal.timeout_static":
    "Older Chrome gives the error another name, which nothing reads.",
  "api.AudioParam.exponentialRampToValueAtTime": "Firefox may cut the chime's fading short.",
  "api.CanvasRenderingContext2D.imageSmoothingQuality": LOOKS,
  "api.Document.exitFullscreen": FULL_SCREEN,
  "api.Document.fullscreenElement": FULL_SCREEN,
  "api.Document.fullscreenEnabled": FULL_SCREEN,
  "api.Document.fullscreenchange_event": FULL_SCREEN,
  "api.Element.contextmenu_event": OWN_DEVICES,
  "api.Element.requestFullscreen": FULL_SCREEN,
  "api.Element.wheel_event": OWN_DEVICES,
  "api.KeyboardEvent.isComposing": "In Safari, the Enter that ends a composition also moves on.",
  "api.Navigator.wakeLock": WAKE_LOCK,
  "api.Notification": "turn_signal.js looks for it first, and says if it is not there.",
  "api.WakeLock.request": WAKE_LOCK,
  "api.Window.beforeunload_event": "The page also says in words that it must stay open.",
  "css.at-rules.page": "Before Safari 18.2, paper and margins are chosen in the print dialog.",
  "css.properties.-webkit-tap-highlight-color": OWN_DEVICES,
  "css.properties.-webkit-touch-callout": OWN_DEVICES,
  "css.properties.accent-color": LOOKS,
  "css.properties.break-after.avoid": LOOKS,
  "css.properties.cursor": OWN_DEVICES,
  "css.properties.font-family.ui-monospace": "Another font is named after it.",
  "css.properties.outline": "Before Safari 16.4 its corners are square.",
  "css.properties.paint-order": "Older Chrome lacks it only outside SVG.",
  "css.properties.print-color-adjust.exact": "Older Chrome takes it by the prefixed property.",
  "css.properties.resize": OWN_DEVICES,
  "css.properties.text-size-adjust": OWN_DEVICES,
  "css.properties.text-wrap": LOOKS,
  "html.elements.link.rel.icon": LOOKS,
  "html.elements.link.rel.manifest": OWN_DEVICES,
  "html.elements.meta.name.viewport": OWN_DEVICES,
  "html.global_attributes.autocapitalize": OWN_DEVICES,
  "html.global_attributes.autofocus": "The field takes one tap more.",
};

/** @param {string} path */
export const isAllowed = (path) =>
  Object.keys(ALLOWED).some((each) => `${path}.`.startsWith(`${each}.`));
