// Writing the few numbers that the page shows beside the reports' own.

export const fixed = (number, digits = 0) =>
  number.toLocaleString("en-US", { minimumFractionDigits: digits, maximumFractionDigits: digits });

export const percent = (share, digits = 4) => `${fixed(100 * share, digits)}%`;

export const signed = (number, digits = 6) => `${number < 0 ? "" : "+"}${fixed(number, digits)}`;

export const counted = (count, noun) => `${fixed(count)} ${noun}${count === 1 ? "" : "s"}`;

export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);
