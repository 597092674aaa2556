// When requests are sent: actions in their order, and refreshes no more often than they must be.

let pending = 0;
let actions = Promise.resolve();

/**
 * Mark the page as busy until some work is done.
 * @param {Promise<unknown>} work
 */
export async function whileBusy(work) {
  document.body.ariaBusy = String(++pending > 0);
  await work.catch(reportError);
  document.body.ariaBusy = String(--pending > 0);
}

/**
 * Do something once all that was asked for before it is done.
 * @param {() => unknown} action
 */
export function enqueue(action) {
  return (actions = whileBusy(actions.then(action)));
}

/**
 * Keeps something on the page current. At most one request waits behind the one under way, and
 * the answer to a request that was overtaken is dropped.
 * @template Answer, Input
 * @param {(input: Input | undefined, wanted: () => boolean) => Promise<Answer | null>} request
 * @param {(answer: Answer, input: Input | undefined) => void} paint
 */
export function refresher(request, paint) {
  /** @type {object | null} */
  let underWay = null;
  let waiting = false;

  /** @param {Input} [input] */
  async function run(input) {
    const mine = (underWay = {});
    waiting = false;
    try {
      const answer = await request(input, () => underWay === mine);
      if (answer && underWay === mine) paint(answer, input);
    } finally {
      if (underWay === mine) {
        underWay = null;
        if (waiting) now();
      }
    }
  }

  /** @param {Input} [input] Ask at once, overtaking any request that is under way. */
  const now = (input) => whileBusy(run(input));

  /** Ask as soon as no request is under way. */
  function soon() {
    if (underWay) waiting = true;
    else now();
  }

  return { now, soon };
}
