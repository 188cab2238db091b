/** The server's "no", or its silence (status 0). */
export class Refused extends Error {
  /**
   * @param {string} reason
   * @param {string} rule
   * @param {number} status
   */
  constructor(reason, rule, status) {
    super(reason);
    this.reason = reason;
    this.rule = rule;
    this.status = status;
  }
}

/**
 * @param {string} path
 * @param {object} [body] a file goes as it is
 * @param {string} [method]
 * @returns {Promise<any>}
 */
export async function request(path, body, method = body ? "POST" : "GET") {
  let response;
  let answer;
  try {
    const headers = { "Content-Type": "application/json" };
    const sent = body instanceof Blob ? { body } : { headers, body: body && JSON.stringify(body) };
    response = await fetch(path, { method, ...sent });
    answer = await response.json();
  } catch {
    throw new Refused("Hexside is not answering; start it again if it has stopped", "", 0);
  }
  if (!response.ok) throw new Refused(answer.reason, answer.rule, response.status);
  return answer;
}
