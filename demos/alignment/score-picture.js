const MAX_SAMPLES = 300;

/** An even sample of a score matrix, small enough to draw. It leaves out the first row and column. */
export class ScorePicture {
  constructor(height, width) {
    this.steps = [height, width].map((length) => Math.ceil(length / MAX_SAMPLES));
    this.height = Math.ceil(height / this.steps[0]);
    this.width = Math.ceil(width / this.steps[1]);
    this.scores = new Float32Array(this.height * this.width);
  }

  /** The most samples that a tile of this size can have. */
  mostIn(height, width) {
    return Math.ceil(height / this.steps[0]) * Math.ceil(width / this.steps[1]);
  }

  /** The samples in the tile whose corner is at `y`, `x`: their places in the tile, and in the picture. */
  placesIn(y, x, height, width) {
    const [down, across] = this.steps;
    const places = { rows: [], columns: [], pixels: [] };
    for (let i = Math.ceil(y / down); i * down < y + height; i++) {
      for (let j = Math.ceil(x / across); j * across < x + width; j++) {
        places.rows.push(i * down - y + 1);
        places.columns.push(j * across - x + 1);
        places.pixels.push(i * this.width + j);
      }
    }
    return places;
  }

  record({ pixels }, scores) {
    pixels.forEach((pixel, i) => (this.scores[pixel] = scores[i]));
  }
}
