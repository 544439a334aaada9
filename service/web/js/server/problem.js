// What went wrong, in words that fit the page.

export const SEE_FORMAT = "See “Format and size”, below the text box.";
const NO_BOARD =
  "No puzzle was found in this picture. Move closer, get all of it in, and avoid blur and glare.";

/** By the parameter that the server says would help. @type {Record<string, string>} */
const ADVICE = { from: SEE_FORMAT, size: SEE_FORMAT };

/** A failure. It `mayPass` if the same request could work later. */
export class Problem extends Error {
  /** @param {string} message @param {{code?: string, parameter?: string, mayPass?: boolean}} [details] */
  constructor(message, { code = "", parameter = "", mayPass = false } = {}) {
    super(code === "no-board" ? NO_BOARD : `${message} ${ADVICE[parameter] ?? ""}`.trim());
    this.parameter = parameter;
    this.code = code;
    this.mayPass = mayPass;
  }
}

export const unreachable = () =>
  new Problem("The server cannot be reached. Check your connection, and that it is running.", {
    code: "unreachable",
    mayPass: true,
  });

export const tooSlow = () =>
  new Problem("The server took too long to answer. Check your connection, and try again.", {
    code: "too-slow",
    mayPass: true,
  });

/** A proxy or a network's sign-in page may answer in the server's place, and not in its JSON.
 * @param {number} status @param {string} body */
export function problemIn(status, body) {
  const mayPass = status >= 500 || status === 408;
  const { code, detail, parameter } = parsedOrNothing(body);
  if (code && typeof detail === "string") return new Problem(detail, { code, parameter, mayPass });
  if (status === 413) {
    return new Problem("This file is too large for a proxy on the way. Send a smaller one.");
  }
  if (status === 408 || status === 504) return tooSlow();
  if (status >= 500) return unreachable();
  const words = "Something else answered in the server’s place, such as a sign-in page.";
  return new Problem(`${words} Reload this page, and sign in if you are asked.`, { mayPass: true });
}

/** @param {string} text */
function parsedOrNothing(text) {
  try {
    return JSON.parse(text) ?? {};
  } catch {
    return {};
  }
}
