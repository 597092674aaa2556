// Who plays a seat.

/** @param {string} choice "here", "link", or a bot's name */
export function playedBy(choice) {
  const person = choice === "here" || choice === "link";
  return { bot: person ? null : choice, remote: choice === "link" };
}
