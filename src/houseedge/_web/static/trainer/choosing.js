// Which spot to deal next: more often, the ones that cost this player most.

const MOST_REVIEW = 0.5;
const REVIEW_FOR_EACH = 0.2;
const MENDED = 0.1;

/** One of the items, in proportion to their weights. */
export function weighted(items, weightOf, random = Math.random) {
  let left = random() * items.reduce((sum, item) => sum + weightOf(item), 0);
  for (const item of items) {
    left -= weightOf(item);
    if (left < 0) return item;
  }
  return items.at(-1);
}

/**
 * The records of spots that still go wrong, costliest first, each with its `leak`: bets lost in a round of real play,
 * which is how often the spot comes times what it has cost of late. A spot is mended once that has fallen to a tenth of
 * what a mistake there costs, which takes at most six right answers.
 */
export function weakSpots(records, frequencies) {
  return records
    .filter(({ mistakes, recent, cost }) => mistakes > 0 && recent > (MENDED * cost) / mistakes)
    .map((record) => ({ ...record, leak: (frequencies.get(record.spot) ?? 0) * record.recent }))
    .filter(({ leak }) => leak > 0)
    .sort((one, other) => other.leak - one.leak);
}

/** A weak spot to go over, but never the `last` one again at once; or null, for a fresh deal. */
export function spotToReview(records, frequencies, last, random = Math.random) {
  const weak = weakSpots(records, frequencies).filter(({ spot }) => spot !== last);
  if (random() >= Math.min(MOST_REVIEW, REVIEW_FOR_EACH * weak.length)) return null;
  return weighted(weak, ({ leak }) => leak, random);
}
