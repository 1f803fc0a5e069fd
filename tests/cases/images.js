// Pictures whose stored bitmap is not the size that they report. tests/cases/arguments.js has the ordinary ones.
import { ON_WEBGL, placeOf } from './support/api.js';
import { asDrawn, drawing, loaded, photograph, playedVideo, quarters } from './support/image-sources.js';
import { intercept, withBorrowedContext } from './support/webgl.js';

const [RED, GREEN, BLUE, WHITE] = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
  [1, 1, 1],
];
const UPRIGHT = [RED, GREEN, BLUE, WHITE];

/** JPEG and VP8 are lossy, and browsers convert a video's colours in their own ways. */
const NEAR_ITS_COLOR = 0.25;
const ONE_LEVEL = 1.01 / 255;

const PLAYER = ['dom', 'video'];

const COPY = 'function (image) { const p = image[this.thread.y][this.thread.x]; return [p[0], p[1], p[2]]; }';
const MEASURE = 'function (image) { return this.thread.x === 0 ? image[0].length : image.length; }';

const sizeOf = (image) => [
  image.width || (image.videoWidth ?? image.displayWidth),
  image.height || (image.videoHeight ?? image.displayHeight),
];

/** From the top left, in the order of reading. */
const cornersOf = (rows) => [rows.at(-2), rows[1]].flatMap((row) => [row[1], row.at(-2)]);

/** A canvas that leaves black in the texture that the next image of its size is given. */
const black = (width, height) => quarters(width, height, Array(4).fill('#000'));

/** A case that reads a picture after another, and compares the CPU, mode 'dev' and an exported kernel. */
const reads = (name, make, { corners = UPRIGHT, tolerance = ONE_LEVEL } = {}) => ({
  name,
  async run({ gpu, GPU, mode, settings, expect }) {
    const image = await make();
    const [others, output] = [['cpu', 'dev'].map((mode) => new GPU({ mode })), sizeOf(image)];
    try {
      expect(await gpu.createKernel(MEASURE, { ...settings, output: [2] })(image), output);
      const copy = gpu.createKernel(COPY, { ...settings, output });
      await copy(black(...output));
      const pixels = await copy(image);
      expect(cornersOf(pixels), corners ?? cornersOf(asDrawn(image, ...output)), NEAR_ITS_COLOR);

      for (const other of others)
        expect(await other.createKernel(COPY, { output })(image), pixels, tolerance);
      const make = new Function(`return ${copy.toString(image)}`)();
      expect(await make(mode === 'cpu' ? {} : placeOf(copy))(image), pixels, tolerance);
    } finally {
      image.close?.();
      await Promise.all(others.map((other) => other.destroy()));
    }
  },
});

const png = (width, height) => quarters(width, height).toDataURL();
const frame = (options) => new VideoFrame(quarters(32, 16), { timestamp: 0, ...options });

async function ofPictureElement() {
  const picture = document.createElement('picture');
  picture.innerHTML = `<source srcset="${png(32, 16)} 2x"><img>`;
  return loaded({ width: 16, height: 8 }, picture.lastChild);
}

export default [
  reads('an image for a dense screen', () => loaded({ srcset: `${png(32, 16)} 2x`, width: 16, height: 8 })),
  reads('an image that srcset enlarges', () =>
    loaded({ sizes: '64px', srcset: `${png(32, 16)} 32w`, width: 64, height: 32 }),
  ),
  reads('an image of a picture element', ofPictureElement),
  reads(
    'a photograph that EXIF turns',
    () => loaded({ src: photograph(quarters(64, 32), { orientation: 6 }) }),
    {
      corners: [BLUE, RED, WHITE, GREEN],
    },
  ),
  reads('a photograph that EXIF shrinks', () =>
    loaded({ src: photograph(quarters(64, 32), { density: 2 }) }),
  ),
  reads('a photograph that EXIF enlarges', () =>
    loaded({ src: photograph(quarters(32, 32), { density: 0.5 }) }),
  ),
  reads('a vector image', () => loaded({ src: drawing('width="32" height="16"') })),
  reads('a vector image in a smaller element', () =>
    loaded({ src: drawing('width="32" height="16"'), width: 6, height: 6 }),
  ),
  reads('a vector image with no size of its own', () => loaded({ src: drawing('') })),
  reads('an enlarged video frame', () => frame({ displayWidth: 64, displayHeight: 32 })),
  reads('a shrunken video frame', () => frame({ displayWidth: 16, displayHeight: 8 })),
  // WebKitGTK draws the whole frame, so here the browser's own picture is the standard.
  reads('a cropped video frame', () => frame({ visibleRect: { x: 0, y: 0, width: 32, height: 8 } }), {
    corners: null,
  }),
  { ...reads('a video with wide pixels', () => playedVideo(64, 32)), needs: PLAYER },
  { ...reads('a video with tall pixels', () => playedVideo(16, 32)), needs: PLAYER },
  {
    name: 'an image is judged again when its source changes, and its size does not',
    async run({ gpu, settings, expect }) {
      const copy = gpu.createKernel(COPY, { ...settings, output: [32, 16] });
      const image = await loaded({ src: png(32, 16), width: 32, height: 16 });
      await copy(image);
      await copy(black(32, 16));
      await loaded({ sizes: '32px', srcset: `${png(16, 8)} 16w` }, image);
      expect(cornersOf(await copy(image)), UPRIGHT);
    },
  },
  {
    name: 'an array may mix scaled pictures with others',
    async run({ gpu, settings, expect }) {
      const images = [quarters(32, 16), await loaded({ srcset: `${png(64, 32)} 2x`, width: 32, height: 16 })];
      const source = COPY.replace('image[', 'image[this.thread.z][');
      const copy = gpu.createKernel(source, { ...settings, output: [32, 16, 2] });
      await copy([black(32, 16), black(32, 16)]);
      expect((await copy(images)).map(cornersOf), [UPRIGHT, UPRIGHT]);
    },
  },
  {
    name: 'a video frame among the constants is saved as its pixels',
    async run({ gpu, settings, expect }) {
      const image = frame({ displayWidth: 16, displayHeight: 8 });
      const source = COPY.replace('(image)', '()').replace('image[', 'this.constants.image[');
      const saved = JSON.stringify(
        gpu.createKernel(source, { ...settings, output: [16, 8], constants: { image } }),
      );
      image.close();
      expect(cornersOf(await gpu.createKernel(JSON.parse(saved))()), UPRIGHT);
    },
  },
  {
    name: 'ordinary pictures go straight to WebGL, once a call, and leave a shared context as it was',
    variants: ON_WEBGL,
    needs: PLAYER,
    async run(context) {
      const { settings, expect } = context;
      const square = new VideoFrame(quarters(32, 32), { timestamp: 0 });
      const images = [
        quarters(32, 32),
        await loaded({ src: png(32, 32) }),
        await playedVideo(32, 32),
        square,
      ];
      await withBorrowedContext(context, (gpu, gl) => {
        const renderbuffer = gl.createRenderbuffer();
        gl.bindRenderbuffer(gl.RENDERBUFFER, renderbuffer);
        const copy = gpu.createKernel(COPY, { ...settings, output: [32, 32] });
        for (const image of images) copy(image);

        const sent = [];
        for (const name of ['texImage2D', 'texSubImage2D']) {
          intercept(gl, name, (original, ...args) => {
            if (args.at(-1)) sent.push(images.indexOf(args.at(-1)));
            original(...args);
          });
        }
        for (const image of images) expect(cornersOf(copy(image)), UPRIGHT, NEAR_ITS_COLOR);
        expect(sent, [0, 1, 2, 3]);
        expect([gl.getParameter(gl.RENDERBUFFER_BINDING) === renderbuffer, gl.getError()], [true, 0]);
      });
      square.close();
    },
  },
].map((testCase) => ({ needs: ['dom'], ...testCase }));
