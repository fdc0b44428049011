// One control for speed: first more steps a second, and then more generations a step.

const RATES = [1, 2, 4, 8, 15, 30, 60];
const TOP = RATES.length - 1;
/** A step is at most 2 to this power generations. */
const HIGHEST_EXPONENT = 1000;

export class Pace {
  /** A script may set one that lies between notches. @param {number} rate Steps a second. @param {bigint} step */
  constructor(rate, step) {
    this.rate = rate;
    this.step = step;
  }

  /** @param {number} notch */
  static at(notch) {
    const exponent = Math.min(HIGHEST_EXPONENT, Math.max(0, notch - TOP));
    return new Pace(RATES[Math.min(TOP, Math.max(0, notch))], 1n << BigInt(exponent));
  }

  /** The last notch that is no faster. */
  get notch() {
    const perSecond = BigInt(Math.round(this.rate)) * this.step;
    const fullSteps = perSecond / BigInt(RATES[TOP]);
    return fullSteps
      ? TOP + fullSteps.toString(2).length - 1
      : RATES.findLastIndex((rate) => rate <= perSecond);
  }

  toString() {
    if (this.step === 1n) return `${Math.round(this.rate)}/s`;
    const bits = this.step.toString(2);
    if (/^10{14,}$/.test(bits)) return `step 2^${bits.length - 1}`;
    return `step ${this.step.toLocaleString("en", { notation: bits.length > 20 ? "scientific" : "standard" })}`;
  }
}
