// GPU.js has a texture class and a nesting function for each precision, cell and rank, and programs look at
// their names. Here there is one layout, and the names come from this table.

import type { Layout } from '../data/layout';
import { nest, rowsOf } from './rows';
import type { TextureArrayOutput, VariableType } from './types';
import { componentsOf } from './type-names';

interface Cells {
  /** `Texture.type`. */
  type: VariableType;
  /** The class is GLTexture<name>, and then 2D or 3D. */
  name: string;
  /** The function of `utils`, with # where 2D or 3D goes. */
  formatter: string;
  components: number;
  /** The floats from one cell to the next, in what that function takes. */
  pitch: number;
}

const vectors = (components: 2 | 3 | 4): Cells => ({
  type: `ArrayTexture(${components})`,
  name: `Array${components}Float`,
  formatter: `erect#Array${components}`,
  components,
  pitch: 4,
});

const CELLS = {
  single: { type: 'ArrayTexture(1)', name: 'Float', formatter: 'erect#Float', components: 1, pitch: 4 },
  unsigned: {
    type: 'NumberTexture',
    name: 'Unsigned',
    formatter: 'erect#PackedFloat',
    components: 1,
    pitch: 1,
  },
  optimized: {
    type: 'MemoryOptimizedNumberTexture',
    name: 'MemoryOptimized',
    formatter: 'erectMemoryOptimized#Float',
    components: 1,
    pitch: 1,
  },
  picture: { ...vectors(4), name: 'Graphical' },
  2: vectors(2),
  3: vectors(3),
  4: vectors(4),
} satisfies Record<string, Cells>;

export interface TextureKind {
  cells: Cells;
  rank: number;
}

const RANKS = ['', '', '2D', '3D'];

function cellsOf(graphical: boolean, components: number, unsigned: boolean, optimized: boolean): Cells {
  if (graphical) return CELLS.picture;
  if (components > 1) return CELLS[components as 2 | 3 | 4];
  return unsigned ? CELLS.unsigned : optimized ? CELLS.optimized : CELLS.single;
}

export function kindOfLayout({ format, shape, vectorCells }: Layout, optimized: boolean): TextureKind {
  const components = vectorCells ? shape[shape.length - 1] : 1;
  const cells = cellsOf(format === 'unorm8', components, format === 'floatBytes', optimized);
  return { cells, rank: shape.length - Number(vectorCells) };
}

export function kindOfKernel(kernel: {
  graphical: boolean;
  returnType: string | null;
  precision: string;
  optimizeFloatMemory: boolean;
  output: number[];
}): TextureKind {
  const { graphical, returnType, precision, optimizeFloatMemory, output } = kernel;
  const cells = cellsOf(graphical, componentsOf(returnType), precision === 'unsigned', optimizeFloatMemory);
  return { cells, rank: output.length };
}

const classes = new Map<Cells, unknown[]>(Object.values(CELLS).map((cells) => [cells, []]));

/** A subclass of `Base` that adds only its name. */
export function namedClass<Base>(Base: Base, { cells, rank }: TextureKind): Base {
  const byRank = classes.get(cells) as (Base | undefined)[];
  return (byRank[rank] ??= Object.defineProperty(class extends (Base as new () => object) {}, 'name', {
    value: `GLTexture${cells.name}${cells === CELLS.picture ? '' : RANKS[rank]}`,
  }) as Base);
}

type Formatter = (values: Float32Array, width: number, height?: number, depth?: number) => TextureArrayOutput;

function makeFormatter({ components, pitch }: Cells, rank: number): Formatter {
  return (values, ...given) => {
    const sizes = given.slice(0, rank) as number[];
    if (components > 1) return nest(values, [components, ...sizes], pitch) as TextureArrayOutput;
    return nest(pitch > 1 ? values.filter((_, i) => i % pitch === 0) : values, sizes) as TextureArrayOutput;
  };
}

const formatterName = ({ cells, rank }: TextureKind) => cells.formatter.replace('#', RANKS[rank]);

/** `erectFloat`, `erect2DArray3` and the others, by name. */
export const FORMATTERS: Record<string, Formatter> = Object.fromEntries(
  Object.values(CELLS).flatMap((cells) =>
    [1, 2, 3].map((rank) => [formatterName({ cells, rank }), makeFormatter(cells, rank)]),
  ),
);

export const formatterOf = (kind: TextureKind): Formatter => FORMATTERS[formatterName(kind)];

/** A result as the texels that GPU.js would have read back, which is what its formatter takes. */
export function rawTexels(result: TextureArrayOutput, { cells }: TextureKind): Float32Array | Uint8Array {
  const { components, pitch } = cells;
  const values = rowsOf(result).flatMap((row) => Array.from(row));
  const texels = new Float32Array(4 * Math.ceil(((values.length / components) * pitch) / 4));
  values.forEach((value, i) => (texels[Math.floor(i / components) * pitch + (i % components)] = value));
  return cells === CELLS.unsigned ? new Uint8Array(texels.buffer, 0, 4 * values.length) : texels;
}
