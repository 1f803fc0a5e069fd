import type { Element, Format } from './elements';

/** Elements `offset + sum(index * stride)` of a storage. */
export interface View {
  readonly shape: readonly number[];
  readonly strides: readonly number[];
  readonly offset: number;
}

/** Element `sum(index * stride)` of one linear buffer, which a texture holds row after row. */
export interface Layout {
  element: Element;
  format: Format;
  /** Outermost axis first, and the components last if `vectorCells`. */
  shape: number[];
  strides: number[];
  vectorCells: boolean;
  /** In texels, and 0 on the CPU. A texel is four elements, or one as 'floatBytes'. */
  textureWidth: number;
  textureHeight: number;
  /** The distance between rows. */
  pitch: number;
  /** The elements that the buffer has room for, padding included. */
  length: number;
  /** Of a result that its caller wants as one list. */
  isFlat?: boolean | undefined;
}

export const countOf = ({ shape }: Pick<View, 'shape'>): number => shape.reduce((cells, n) => cells * n, 1);
