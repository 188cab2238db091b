/**
 * One run at a time. Calls that come meanwhile are answered by a single run afterwards.
 * @param {() => Promise<unknown>} work
 * @param {(error: Error) => void} failed
 */
export function latestOnly(work, failed, waitMs = 0) {
  let [running, wanted] = [false, false];
  return async () => {
    wanted = true;
    if (running) return;
    running = true;
    await busily(async () => {
      while (wanted) {
        await new Promise((resolve) => setTimeout(resolve, waitMs));
        wanted = false;
        await work().catch(failed);
      }
      running = false;
    });
  };
}

let jobs = 0;

/**
 * The page is marked busy meanwhile.
 * @template T
 * @param {() => Promise<T>} work
 */
export async function busily(work) {
  document.body.toggleAttribute("data-busy", ++jobs > 0);
  try {
    return await work();
  } finally {
    document.body.toggleAttribute("data-busy", --jobs > 0);
  }
}
