/**
 * One run at a time. Calls that come meanwhile are answered by a single run afterwards.
 * The page is marked busy while any such work is under way.
 * @param {() => Promise<unknown>} work
 * @param {(error: Error) => void} failed
 */
export function latestOnly(work, failed, waitMs = 0) {
  let [running, wanted] = [false, false];
  return async () => {
    wanted = true;
    if (running) return;
    running = true;
    busy(1);
    while (wanted) {
      await new Promise((resolve) => setTimeout(resolve, waitMs));
      wanted = false;
      await work().catch(failed);
    }
    running = false;
    busy(-1);
  };
}

let jobs = 0;

/** @param {number} more */
function busy(more) {
  jobs += more;
  document.body.toggleAttribute("data-busy", jobs > 0);
}
