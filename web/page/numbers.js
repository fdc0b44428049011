// Numbers of any size, short enough to read.

/** `-1,103`, or `1.26e30` where the digits would not fit. @param {bigint} number */
export function brief(number) {
  const digits = String(number < 0n ? -number : number);
  if (digits.length <= 15) return number.toLocaleString("en");
  return `${number < 0n ? "-" : ""}${digits[0]}.${digits.slice(1, 3)}e${digits.length - 1}`;
}

/** @param {number} zoom The logarithm of the pixels across a cell. */
export function scaleOf(zoom) {
  if (zoom >= 0) return `1 cell = ${Number((2 ** zoom).toFixed(zoom < 2 ? 1 : 0))} px`;
  const cells =
    zoom > -20
      ? Number((2 ** -zoom).toFixed(zoom > -2 ? 1 : 0)).toLocaleString("en")
      : `2^${Math.round(-zoom)}`;
  return `1 px = ${cells} cells`;
}
