// Counts and lists, as sentences say them.

const MOST_NAMED = 12;

/** @param {number} count @param {string} thing */
export const counted = (count, thing) => `${count} ${thing}${count === 1 ? "" : "s"}`;

/** @param {string[]} items */
export function listed(items) {
  const more = items.length - MOST_NAMED;
  const shown = more > 0 ? [...items.slice(0, MOST_NAMED), `${more} more`] : items;
  return new Intl.ListFormat("en-GB").format(shown);
}
