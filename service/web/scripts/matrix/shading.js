// From values to colours, as in the exported pictures.

const GREENS = [
  [255, 255, 255],
  [190, 222, 170],
  [106, 177, 120],
  [34, 122, 88],
  [6, 60, 54],
];
const PURPLES = [
  [255, 255, 255],
  [219, 200, 228],
  [174, 139, 196],
  [125, 74, 152],
  [66, 16, 84],
];
const RAMP = [...PURPLES.slice(1).reverse(), ...GREENS];
const STEPS = 127;
const FAINTEST = 0.14;
const SKEWED_MEDIAN = 0.2;

const COLOURS = Array.from({ length: 2 * STEPS + 1 }, (_, step) => {
  const place = (step / (2 * STEPS)) * (RAMP.length - 1);
  const below = Math.min(Math.floor(place), RAMP.length - 2);
  const mixed = RAMP[below].map((low, channel) => {
    return Math.round(low + (RAMP[below + 1][channel] - low) * (place - below));
  });
  return [...mixed, 255];
});
const PIXELS = new Uint32Array(Uint8Array.from(COLOURS.flat()).buffer);

/** A shade runs from -1 to 1, and 0 is white. */
export const pixelOf = (shade) => PIXELS[Math.round(STEPS * (1 + shade))];

export const isDark = (shade) => Math.abs(shade) > 0.56;

export class Shading {
  constructor(values, kind) {
    this.least = values.reduce((least, value) => Math.min(least, value), 0);
    this.greatest = values.reduce((greatest, value) => Math.max(greatest, value), 0);
    this.top = Math.max(this.greatest, -this.least) || 1;
    this.faintest = kind === "data" ? FAINTEST : 0;
    const small = values.reduce((count, value) => count + (value < SKEWED_MEDIAN * this.top), 0);
    this.isSkewed = kind === "data" && this.least === 0 && 2 * small > values.length;
    this.shades = new Float32Array(values.length).map((_, entry) => this.shade(values[entry]));
  }

  shade(value) {
    const share = Math.abs(value) / this.top;
    const depth = this.isSkewed ? Math.sqrt(share) : share;
    return Math.sign(value) * (this.faintest + (1 - this.faintest) * depth);
  }

  /** The CSS gradient from the least value to the greatest. */
  gradient(stops = 24) {
    const colours = Array.from({ length: stops + 1 }, (_, stop) => {
      const value = this.least + ((this.greatest - this.least) * stop) / stops;
      return `rgb(${COLOURS[Math.round(STEPS * (1 + this.shade(value)))].slice(0, 3)})`;
    });
    return `linear-gradient(to right, ${colours})`;
  }
}
